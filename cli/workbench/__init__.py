"""The pages of `evenkeel serve`. They hold no rule and no statistic: they call the library and the reports."""
