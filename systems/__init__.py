"""The rules, one system to a file. Each works on esper's current world."""
