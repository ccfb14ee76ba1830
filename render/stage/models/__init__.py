"""The pieces, built in code. Each stands on the origin and faces along y, with z up."""
