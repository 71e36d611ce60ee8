#> case SSasymp
d <- data.frame(subset(Loblolly, Seed == "329", c(height, age)))
#> run
signif(getInitial(height ~ SSasymp(age, Asym, R0, lrc), d), 4)
m <- nls(height ~ SSasymp(age, Asym, R0, lrc), d)
m
summary(m)
signif(predict(m, data.frame(age = 12)), 4)

#> case SSasympOff
d <- data.frame(subset(CO2, Plant == "Qn1", c(uptake, conc)))
#> run
signif(getInitial(uptake ~ SSasympOff(conc, Asym, lrc, c0), d), 4)
m <- nls(uptake ~ SSasympOff(conc, Asym, lrc, c0), d)
m
summary(m)
signif(predict(m, data.frame(conc = 300)), 4)

#> case SSasympOrig
d <- data.frame(BOD)
#> run
signif(getInitial(demand ~ SSasympOrig(Time, Asym, lrc), d), 4)
m <- nls(demand ~ SSasympOrig(Time, Asym, lrc), d)
m
summary(m)
signif(predict(m, data.frame(Time = 6)), 4)

#> case SSbiexp
d <- data.frame(subset(Indometh, Subject == 1, c(conc, time)))
#> run
signif(getInitial(conc ~ SSbiexp(time, A1, lrc1, A2, lrc2), d), 4)
m <- nls(conc ~ SSbiexp(time, A1, lrc1, A2, lrc2), d)
m
summary(m)
signif(predict(m, data.frame(time = 1.5)), 4)

#> case SSfol
d <- data.frame(subset(Theoph, Subject == 1, c(conc, Dose, Time)))
#> run
signif(getInitial(conc ~ SSfol(Dose, Time, lKe, lKa, lCl), d), 4)
m <- nls(conc ~ SSfol(Dose, Time, lKe, lKa, lCl), d)
m
summary(m)
signif(predict(m, data.frame(Dose = 4, Time = 3)), 4)

#> case SSfpl
d <- data.frame(subset(ChickWeight, Chick == 6, c(weight, Time)))
#> run
signif(getInitial(weight ~ SSfpl(Time, A, B, xmid, scal), d), 4)
m <- nls(weight ~ SSfpl(Time, A, B, xmid, scal), d)
m
summary(m)
signif(predict(m, data.frame(Time = 9)), 4)

#> case SSgompertz
d <- data.frame(subset(DNase, Run == 1, c(density, conc)))
#> run
signif(getInitial(density ~ SSgompertz(log(conc), Asym, b2, b3), d), 4)
m <- nls(density ~ SSgompertz(log(conc), Asym, b2, b3), d)
m
summary(m)
signif(predict(m, data.frame(conc = 2)), 4)

#> case SSlogis
d <- data.frame(subset(Orange, TRUE, c(circumference, age)))
#> run
signif(getInitial(circumference ~ SSlogis(age, top, middle, width), d), 4)
m <- nls(circumference ~ SSlogis(age, top, middle, width), d)
m
summary(m)
signif(predict(m, data.frame(age = 700))[[1]], 4)

#> case SSmicmen
d <- data.frame(Puromycin)
#> run
signif(getInitial(rate ~ SSmicmen(conc, Vm, K), d), 4)
m <- nls(rate ~ SSmicmen(conc, Vm, K), d)
m
summary(m)
signif(predict(m, data.frame(conc = 0.3)), 4)

#> case SSweibull
d <- data.frame(subset(ChickWeight, Chick == 6 & Time > 0, c(weight, Time)))
#> run
signif(getInitial(weight ~ SSweibull(Time, Asym, Drop, lrc, pwr), d), 4)
m <- nls(weight ~ SSweibull(Time, Asym, Drop, lrc, pwr), d)
m
summary(m)
signif(predict(m, data.frame(Time = 9)), 4)

#> case with-a-start
m <- nls(rate ~ SSmicmen(conc, top, half), Puromycin, start = list(top = 150, half = 0.1), weights = 1/rate)
summary(m)
signif(confint(m), 4)
nls(rate ~ SSmicmen(conc, Vm[state], K), Puromycin, start = list(Vm = c(200, 160), K = 0.1))

#> case as-functions
SSlogis(c(1, 2, 3), 10, 2, 0.5)
SSfol(4, c(1, 2), -2.5, 0.5, -3)
SSweibull(2, Asym = 10, Drop = 8, lrc = -1, pwr = 2)

#> case too-few-inputs
nls(demand ~ SSlogis(Time, A, m, s), head(BOD, 3))
nls(demand ~ SSweibull(Time - 2, A, D, l, p), BOD)
