"""Breaking codes, given only the rules and the turns."""
