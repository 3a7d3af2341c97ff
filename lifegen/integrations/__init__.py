"""Other tools' formats and plugins. docs/integrations.md describes each."""
