like: reading
initial: "{% if spelling %}{{ spelling }}{% else %}There's nothing to spell yet.{% endif %}"
