"""The level editor. What it edits, and how that is proven and saved, is in `betafite.drafts`."""
