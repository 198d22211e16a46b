Prints the alphabet and counts down two nested loops before each letter
Short enough for an interpreter in any language

++++++++[>++++++++<-]                the letter before A
>>++[<<+++++++++++++>>-]<<           twenty six letters
[
  >>-[>-[>+<-]>[-]<<-]<              the two loops
  +.<-
]
++++++++++.
