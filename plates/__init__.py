"""Levels and logs: their files, the shipped campaign, stored solutions, guides, and simulating a plate."""
