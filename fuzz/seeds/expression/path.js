thisComp.layer(1).content('p').path // "\u0041"
