initial: What would you like to drink?
help: We have latte, mocha, espresso and tea.
rejection: ["Sorry, I didn't understand.", "Please say that again.", "Please try once more."]
timeout: ["Are you still there?", "I can't hear you."]
