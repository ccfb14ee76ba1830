"""Plain data: the components of entities, the tables of the rules, levels, commands and events."""
