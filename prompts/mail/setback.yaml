like: inbox
initial: "{% include 'news' %}"
