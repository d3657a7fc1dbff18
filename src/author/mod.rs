//! Writing routes: the starter route, straights, curves, repeats and joining.
