"""Running a system on a task. docs/running.md is the manual."""
