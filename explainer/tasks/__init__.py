"""What each command looks for: a survey by code, a goal for the agent, an offline answer."""
