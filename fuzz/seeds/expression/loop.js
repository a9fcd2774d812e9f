loopOut('continue')
