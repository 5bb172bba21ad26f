# Does a read-back help? docs/reference/study.md explains each key.
format: 1
title: Coffee by voice
app: cafe.py
seed: 1

# Each participant meets both strategies, one in each task.
within:
  checking: [always, never]

# Add who runs the study, how to reach them, and what your ethics board asks for.
consent: You will make two recorded calls to a computer. You may stop at any time.
instructions: Order what the page asks for. Speak as you would on the phone.

# A task is one call. It succeeds if the call ends with this result.
tasks:
  first:
    scenarios:
      - {text: Order a large latte., result: {drink: latte, size: large}}
  second:
    scenarios:
      - {text: Order a small tea., result: {drink: tea, size: small}}

# Asked after each task. Word each item so that agreement is good.
survey:
  scale: [Strongly disagree, Disagree, Neither, Agree, Strongly agree]
  items:
    ease: It was easy to order.
    trust: I am sure that I will get what I ordered.
