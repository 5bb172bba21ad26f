# What the synthetic callers of hearing_mail.py say. The people are made up from these names.
given: >-
  Kim Noah Owen Michael Emma David Grace Laura Sarah Julia Henry Peter Alice Tom Ben Bob Tim Jim Dan
  Don Jane Joan Mary Harry Larry Anna Hannah Mark Mike Ellen Helen Sam Pam Kate Nate Chris Rachel
  Siobhan Niamh Saoirse Sean Aoife Ciaran Rhys Eoin Priya Rahul Ananya Vikram Lakshmi Arjun Deepa
  Sanjay Wei Xiaoming Mei Jing Yuki Hiroshi Sakura Kenji Haruto Minjun Jiwoo Linh Thanh Somchai
  Ahmed Fatima Omar Layla Yusuf Khalid Zainab Reza Mehmet Ayşe Avi Tamar Olga Dmitri Svetlana Иван
  Наталья Wojciech Agnieszka Jiří Zsófia Νίκος José María Joaquín Ximena Diego Lucía João Thiago
  Giuseppe Chiara Francesca François Amélie Thibault Jürgen Günther Annika Björn Søren Ingrid Sanna
  Maarten Chinedu Ngozi Kwame Amara Oluwaseun Thabo Wanjiru Abebe Keanu Aroha Xavier Antonio Olaf
family: >-
  Larsen Fischer Torres Baker Novak Walsh Miller Chen Bennett Klein Romero Adams Young Morgan
  Fletcher Carter Smith Jones Brown Wright Nguyen Tran Patel Sharma Krishnan Gupta Wang Zhang Liu
  Huang Tanaka Suzuki Watanabe Park Choi Hassan Rahman Haddad Yılmaz Cohen Levy Petrov Иванова
  Kowalski Dvořák Nagy Papadopoulos García Hernández Jiménez Silva Gonçalves Rossi Bianchi Dubois
  Lefèvre Müller Schmidt Johansson Virtanen Jansen Okafor Mensah Adeyemi Dlamini Kamau O'Brien
  Gallagher MacLeod Llewellyn
subjects:
  [Meeting today, Call me, Lunch on Thursday, Budget report, Library books, Training course,
   Invoice for March, Holiday photos, Parking permit, Quarterly review, Flight confirmation,
   Birthday party, Contract draft, Garden tools, Concert tickets, Dentist appointment]
requests:
  - Read my messages from {}.
  - Could you play the message from {}?
  - Do I have any mail from {}?
  - Read the one from {}.
  - Anything from {}?
other_requests:
  - Could you play what {} sent me?
  - What did {} say?
  - Read {}'s messages.
  - Read {}.
commands:
  - Next.
  - Repeat.
  - Stop.
  - Help.
  - Goodbye.
  - Summarize.
  - Cancel.
  - Previous.
  - Go on.
  - Delete it.
  - Reply.
  - Slower.
  - Who sent it?
  - Read the second one.
  - How many messages do I have?
  - Read my new mail.
  - Back to the inbox.
  - Flag this message.
  - Summarize by sender.
  - What can I say?
unfinished:
  [Read my messages from, Read the message about, Could you, How many messages are, Go to the,
   I would like to, Summarize my mail by, Do I have any mail from]
outside:
  - What is the weather like?
  - Turn off the lights.
  - Forward this to my boss.
  - Print my messages.
  - Order a pizza.
  - Honey the dog is out again.
  - Write a message to Kim.
  - Set a timer for ten minutes.
  - Delete my account.
  - Banana.
  - Tomorrow morning.
  - I think it is going to rain.
  - Block this sender.
  - Call my mother.
  - Where are my keys?
  - Text.
