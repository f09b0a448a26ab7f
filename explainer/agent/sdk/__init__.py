"""The adapter to the Claude Agent SDK. Importing a module of it loads the SDK, which is slow."""
