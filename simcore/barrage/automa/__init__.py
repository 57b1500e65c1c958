"""The Automa, the official solo opponent. docs/barrage/rules.md has its rules, numbered A1 to A11."""
