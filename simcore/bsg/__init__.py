"""The Battlestar Galactica CCG. Rule numbers such as G10.3 name the sections of its rules."""
