"""From logged choices and each dialogue's performance to utilities and a policy."""
