"""Other tools' formats and plug-ins. docs/integrations.md describes each."""
