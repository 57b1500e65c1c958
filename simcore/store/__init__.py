"""Result sets: their manifest, their one writer and their one reader."""
