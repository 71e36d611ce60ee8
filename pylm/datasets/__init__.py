"""R's classic regression data sets: every access gives a fresh DataFrame.

>>> from pylm.datasets import mtcars
>>> mtcars.shape, mtcars.index[0]
((32, 11), 'Mazda RX4')
"""

import pandas as _pd

from pylm.datasets._loading import load as _load
from pylm.errors import suggestion as _suggestion

# Declared without values, so that type checkers see the names and `__getattr__` still supplies them.
airquality: _pd.DataFrame
"""Ozone, sunlight, wind and temperature in New York, daily from May to September 1973.
Source: New York State Department of Conservation and the National Weather Service."""

anscombe: _pd.DataFrame
"""Four pairs of x and y with the same regression line and very different plots.
Source: Anscombe (1973), The American Statistician 27, 17-21; Tufte (1989), The Visual Display of
Quantitative Information."""

attitude: _pd.DataFrame
"""How the clerks of 30 departments rated their supervisors.
Source: Chatterjee and Price (1977), Regression Analysis by Example, Wiley."""

BOD: _pd.DataFrame
"""Oxygen demand of a water sample over seven days.
Source: Marske (1967), in Bates and Watts (1988), Nonlinear Regression Analysis and Its Applications,
Wiley, A1.4."""

cars: _pd.DataFrame
"""Stopping distance against speed, for cars of the 1920s.
Source: Ezekiel (1930), Methods of Correlation Analysis, Wiley."""

ChickWeight: _pd.DataFrame
"""Growth of 50 chicks on four diets.
Source: Crowder and Hand (1990), Analysis of Repeated Measures, Chapman and Hall."""

chickwts: _pd.DataFrame
"""Weight of six-week-old chicks on six feeds.
Source: Anonymous (1948), Biometrika 35, 214."""

CO2: _pd.DataFrame
"""Carbon dioxide uptake of chilled and unchilled grass plants from two regions.
Source: Potvin, Lechowicz and Tardif (1990), Ecology 71, 1389-1400."""

DNase: _pd.DataFrame
"""Optical density against protein concentration in 11 runs of an assay.
Source: Davidian and Giltinan (1995), Nonlinear Models for Repeated Measurement Data, Chapman and Hall."""

esoph: _pd.DataFrame
"""Cases of oesophageal cancer and controls, by age, alcohol and tobacco.
Source: Breslow and Day (1980), Statistical Methods in Cancer Research, volume 1, IARC."""

faithful: _pd.DataFrame
"""Length of eruptions of the Old Faithful geyser, and the waits between them.
Source: Härdle (1991), Smoothing Techniques with Implementation in S, Springer."""

Formaldehyde: _pd.DataFrame
"""A calibration line for measuring formaldehyde.
Source: Bennett and Franklin (1954), Statistical Analysis in Chemistry and the Chemical Industry, Wiley."""

Indometh: _pd.DataFrame
"""Indometacin in the plasma of six people after an injection.
Source: Kwan, Breault, Umbenhauer, McMahon and Duggan (1976), Journal of Pharmacokinetics and
Biopharmaceutics 4, 255-280."""

InsectSprays: _pd.DataFrame
"""Insects counted on plots treated with six sprays.
Source: Beall (1942), Biometrika 29, 243-262."""

iris: _pd.DataFrame
"""Sepal and petal sizes of three species of iris.
Source: Anderson's measurements, in Fisher (1936), Annals of Eugenics 7, 179-188."""

LifeCycleSavings: _pd.DataFrame
"""Savings rate, age structure and income of 50 countries in the 1960s.
Source: Sterling (1977), in Belsley, Kuh and Welsch (1980), Regression Diagnostics, Wiley."""

Loblolly: _pd.DataFrame
"""Height against age of pines from 14 seed sources.
Source: Kung (1986), Proceedings of the Statistical Computing Section, American Statistical Association,
340-343."""

longley: _pd.DataFrame
"""Highly collinear yearly series of the US economy, 1947 to 1962.
Source: Longley (1967), Journal of the American Statistical Association 62, 819-841."""

morley: _pd.DataFrame
"""Michelson's 100 measurements of the speed of light.
Source: Michelson (1882), in Stigler (1977), Annals of Statistics 5, 1055-1098."""

mtcars: _pd.DataFrame
"""Fuel economy and design of 32 cars of 1973 and 1974.
Source: Henderson and Velleman (1981), Biometrics 37, 391-411."""

npk: _pd.DataFrame
"""Yield of peas in a blocked factorial trial of three fertilisers.
Source: Imperial College, London, in Venables and Ripley (2002), Modern Applied Statistics with S,
Springer."""

Orange: _pd.DataFrame
"""Trunk circumference against age of five orange trees.
Source: Draper and Smith (1998), Applied Regression Analysis, 3rd edition, Wiley."""

OrchardSprays: _pd.DataFrame
"""How well eight sprays repel honeybees, in a Latin square.
Source: Finney (1947), Probit Analysis, Cambridge University Press."""

PlantGrowth: _pd.DataFrame
"""Dry weight of plants under a control and two treatments.
Source: Dobson (1983), An Introduction to Statistical Modelling, Chapman and Hall."""

pressure: _pd.DataFrame
"""Vapour pressure of mercury against temperature.
Source: Weast (1973), Handbook of Chemistry and Physics, CRC Press."""

Puromycin: _pd.DataFrame
"""Rate of an enzyme reaction against substrate, with and without puromycin.
Source: Treloar (1974), in Bates and Watts (1988), Nonlinear Regression Analysis and Its Applications,
Wiley, A1.3."""

quakes: _pd.DataFrame
"""Place, depth and magnitude of 1,000 earthquakes near Fiji.
Source: John Woodhouse, Harvard University, through the PRIM-H project."""

rock: _pd.DataFrame
"""Pore shape and permeability of samples from an oil reservoir.
Source: BP Research, with image analysis by Ronit Katz, University of Oxford."""

sleep: _pd.DataFrame
"""Extra sleep of ten patients under each of two drugs.
Source: Cushny and Peebles (1905), Journal of Physiology 32, 501-510; Student (1908), Biometrika 6."""

stackloss: _pd.DataFrame
"""Ammonia lost by a nitric acid plant on 21 days.
Source: Brownlee (1965), Statistical Theory and Methodology in Science and Engineering, 2nd edition,
Wiley."""

swiss: _pd.DataFrame
"""Fertility and social indicators of 47 Swiss provinces around 1888.
Source: Francine van de Walle, in Mosteller and Tukey (1977), Data Analysis and Regression, Addison-
Wesley."""

Theoph: _pd.DataFrame
"""Theophylline in the serum of 12 people after an oral dose.
Source: Boeckmann, Sheiner and Beal (1994), NONMEM Users Guide, part V, University of California."""

ToothGrowth: _pd.DataFrame
"""Growth of tooth cells in guinea pigs, by dose and form of vitamin C.
Source: Bliss (1952), The Statistics of Bioassay, Academic Press."""

trees: _pd.DataFrame
"""Diameter, height and timber volume of 31 black cherry trees.
Source: Meyer (1953), Forest Mensuration; Ryan, Joiner and Ryan (1976), The Minitab Student Handbook,
Duxbury."""

USArrests: _pd.DataFrame
"""Arrests for violent crime and urban population of the US states in 1973.
Source: The World Almanac and Book of Facts (1975); Statistical Abstract of the United States (1975)."""

USJudgeRatings: _pd.DataFrame
"""How lawyers rated 43 judges on 12 scales.
Source: New Haven Register, 14 January 1977, through John Hartigan."""

warpbreaks: _pd.DataFrame
"""Breaks in yarn on a loom, by wool and tension.
Source: Tippett (1950), Technological Applications of Statistics, Wiley."""

women: _pd.DataFrame
"""Mean weight for each height of American women in their thirties.
Source: The World Almanac and Book of Facts (1975)."""

__all__ = [
    "BOD",
    "CO2",
    "ChickWeight",
    "DNase",
    "Formaldehyde",
    "Indometh",
    "InsectSprays",
    "LifeCycleSavings",
    "Loblolly",
    "Orange",
    "OrchardSprays",
    "PlantGrowth",
    "Puromycin",
    "Theoph",
    "ToothGrowth",
    "USArrests",
    "USJudgeRatings",
    "airquality",
    "anscombe",
    "attitude",
    "cars",
    "chickwts",
    "esoph",
    "faithful",
    "iris",
    "longley",
    "morley",
    "mtcars",
    "npk",
    "pressure",
    "quakes",
    "rock",
    "sleep",
    "stackloss",
    "swiss",
    "trees",
    "warpbreaks",
    "women",
]


def __getattr__(name: str) -> _pd.DataFrame:
    if name not in __all__:
        raise AttributeError(f"pylm.datasets has no data set '{name}'.{_suggestion(name, __all__)}")
    return _load(name).copy()


def __dir__() -> list[str]:
    return list(__all__)
