"""The `betafite` command. Each subcommand is a function, which is imported only when it is asked for."""
