like: reading
initial: It's from {{ message.sender }}.
