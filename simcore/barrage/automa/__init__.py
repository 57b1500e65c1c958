"""The Automa, the official solo opponent. docs/automa.md has its rules, numbered A1 to A11."""
