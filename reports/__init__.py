"""Charts and pages, from result sets. The name below is the public one."""

from .page import write_report

__all__ = ["write_report"]
