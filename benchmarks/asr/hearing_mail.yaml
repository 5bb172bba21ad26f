# What the synthetic callers of hearing_mail.py say. The people are made up from these names.
# Of each pair, the first has written and the second has not.
held-out:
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
  pairs: >-
    Kim/Tim Dan/Don Jane/Joan Harry/Larry Anna/Hannah Ellen/Helen Sam/Pam Kate/Nate Mark/Mike Ben/Ken Julia/Julian
    Maria/Mario Alex/Alexa Molly/Polly Tony/Tanya Jason/Mason Carl/Carla Amir/Samir Lena/Nina Robert/Roberta
fresh:
  given: >-
    Ethan Abigail Connor Natalie Victor Heidi Oscar Fiona Gareth Wendy Neil Paula Colin Tessa Hugh Nancy Greg Holly Luke
    Carol Keith Donna Ross Becky Max Zoe Phoebe Wayne Ivy Todd Gail Bruce Edith Carl Molly Jason Lena
    Oisin Grainne Roisin Fergal Eilidh Ieuan Cerys Anjali Karthik Divya Harpreet Nikhil Sunita Venkat Ishaan
    Yichen Jiahui Zhen Xiuying Satoshi Ayumi Kazuki Michiko Ren Jisoo Donghyun Phuong Tuan Anong Bilal Samira Idris
    Nadia Walid Parisa Dariush Burak Zeynep Yael Moshe Oksana Anatoly Людмила Григорий Bartosz Katarzyna Ondřej László
    Ελένη Alejandro Guadalupe Iñigo Mercedes Rodrigo Conceição Caetano Lorenzo Federica Gianluca Maëlle Étienne Aurélie
    Wolfgang Gudrun Torsten Linnéa Håkon Eero Marijke Ifeoma Chukwudi Akosua Temitope Nomvula Kipchoge Tigist Leilani Tane
    Rasheed Yolanda Mateo Radu
  family: >-
    Andersen Becker Morales Hughes Kovac Kelly Wood Yang Foster Braun Ortega Phillips Scott Reed Sutton Mason Thomas
    Lloyd Grant Shaw Dang Bui Iyer Mukherjee Chatterjee Nair Guo Zheng Xie Tsai Takahashi Inoue Matsumoto Yoon Hwang Saleh
    Siddiqui Farouk Çelik Shapiro Peretz Sokolov Кузнецова Wójcik Procházka Horváth Georgiou González Ramírez Quiñones
    Carvalho Guimarães Colombo Marchetti Girard Beaulieu Köhler Zimmermann Bergström Mäkinen Dijkstra Nwosu Owusu Balogun
    Khumalo Odhiambo O'Sullivan Keogh McIntyre Vaughan
  pairs: >-
    Ross/Russ Holly/Dolly Neil/Nell Carol/Carl Luke/Lucas Max/Mac Donna/Dana Greg/Craig Todd/Rod Gail/Dale Colin/Colleen
    Tessa/Tess Victor/Hector Paula/Paulo Wayne/Shane Nadia/Nadine Ivy/Evie Becky/Betty Mateo/Matthew Samira/Amira
tuning:
  given: >-
    Liam Olivia James Sophie Daniel Chloe Jack Lily Ryan Megan Paul Ruth Simon Claire Adam Lucy Ted Fred Ed Jill
    Bill Phil Ron John Jean Dean Kerry Terry Jerry Ella Bella Matt Pat Rick Nick Nora Laurie Cillian Caoimhe Tadhg Orla
    Padraig Sinead Bronwen Dafydd Aditya Kavya Rohan Meera Suresh Shreya Pranav Indira Jun Xinyi Qiang Ling Takeshi Naoko
    Daisuke Emiko Ryota Seojun Hyejin Trang Quang Niran Mustafa Aisha Tariq Noor Ibrahim Hamza Yasmin Farhad Emre Gülşen
    Eitan Shira Irina Sergei Ludmila Борис Татьяна Krzysztof Małgorzata Václav Erzsébet Γιώργος Jorge Inés Guillermo Rocío
    Javier Camila Gonçalo Matheus Giovanni Giulia Alessia Benoît Margaux Guillaume Jörg Uwe Henrike Åsa Mads Sigrid Aino
    Joost Emeka Adaeze Kofi Zuri Babatunde Sipho Njeri Tesfaye Kalani Ngaire Ignacio Marco Sven
  family: >-
    Hansen Weber Flores Cooper Horvat Murphy Taylor Lin Barnes Vogel Castillo Evans King Harris Palmer Turner Wilson Davies
    Green Clarke Pham Hoang Desai Reddy Subramanian Banerjee Zhao Zhou Xu Wu Yamamoto Kobayashi Nakamura Jeong Kang Mansour
    Chowdhury Khoury Öztürk Katz Mizrahi Volkov Смирнова Wiśniewski Svoboda Szabó Nikolaidis Rodríguez Gutiérrez Vázquez
    Pereira Magalhães Esposito Ricci Moreau Rousseau Schröder Krüger Lindqvist Korhonen Visser Eze Boateng Ogunleye Ndlovu
    Mwangi O'Neill Doherty McKenzie Pritchard
  pairs: >-
    Ted/Fred Jill/Bill Ron/John Jean/Dean Kerry/Terry Ella/Bella Matt/Pat Rick/Nick Nora/Dora Lily/Billy Paul/Saul
    Ryan/Brian Marco/Marcus Daniel/Danielle Sophie/Sophia Eric/Derek Aisha/Alisha Rohan/Mohan Christina/Christine
    Andrew/Andrea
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
