#> case names
make.names(c("dose mg", "2nd", "_a", ".5", ".a", "", "if", "NA", "a-b", "é t", "100%", "...", "x"))
make.names(c("a b", "a.b", "a", "a", "a.1", "", ""), unique = TRUE)
read.csv(text = ",dose mg,x,x,2020\na,1,2,3,4")
read.csv(text = "dose mg,x (cm)\n1,2", check.names = FALSE)

#> case missing-values
read.csv(text = "g,x,flag\nNone,1.5,T\nNA,,F\n,NA,\nnull, 2 ,TRUE")
read.csv(text = "g,x\na,-99\n.,2\nNA,-99.0", na.strings = c("-99", "."))
read.csv(text = "a,b,c\n1,2\n3,4,5")

#> case white-space
read.table(text = "# a note\n  x\ty  label\n1 2.5 'a b' # more\n\n  # gone\n3   4e2 \"c # d\"\n", header = TRUE)
read.table(text = "1 a\n2 b")
read.table(text = "1 a\n2 b", col.names = c("n", "the name"))
read.table(text = "skip this\nx y\n1 2\n3 4\n5 6", header = TRUE, skip = 1, nrows = 2)
read.table(text = "x y\n1 2\n3", header = TRUE)
read.table(text = "")

#> case row-names
read.table(text = "\"x\" \"y\"\n\"a\" 1 \"say \\\"hi\\\"\"\n\"b\" 3 \"no\"")
read.csv(text = "\"\",\"x\"\n\"a\",1\n\"b\",2", row.names = 1)
read.csv(text = "x,id\n1,10\n2,20", row.names = "id")
read.csv(text = "x\na,1\nb,2")
read.csv(text = "x\na,1\nb,2", row.names = NULL)
read.csv(text = "id,x\na,1\na,2", row.names = 1)

#> case other-marks
read.csv2(text = "x;y\n1,5;\"a;b\"\n1,250;it's")
read.delim(text = "x\tthe y\n1.5\ta b\n\tc")
read.table(text = "x|y\n1,5|'a|b'", sep = "|", dec = ",", header = TRUE)
read.csv(text = "g,x\n a ,1\nb,2", strip.white = TRUE)

#> case into-a-fit
d <- read.csv(text = "y,g,k\n1.2,b,1\n2.3,B,2\n3.1,a,1\n4.8,b,2\n5.2,a,2\n5.9,B,1", stringsAsFactors = TRUE, colClasses = c(k = "factor"))
lm(y ~ g + k, data = d)
