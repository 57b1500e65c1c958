"""From a study to a result set: study and scenario files, the runner and the store. It knows no game."""
