"""The commands. Each reads its options, calls the rest of the package, and prints the result."""
