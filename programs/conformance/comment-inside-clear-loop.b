,[ take - one
]+.