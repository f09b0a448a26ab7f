"""The agent engine. Only `child`, `options` and what imports them load the SDK."""
