"""What the experiments and searches return."""


class Answer:
    """A frozen dataclass. The manual lists the attributes that are promised, and the rest serve its report."""

    command: str
    """It repeats the work."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.command}>"
