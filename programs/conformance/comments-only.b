No commands here
