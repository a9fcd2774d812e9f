var l = comp('c').layer('b'); [l.effect('e')('s').valueAtTime(time - 1), l('Effects')(1)(2).position[1] + l.transform.xPosition * index]
