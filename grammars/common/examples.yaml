# Examples that every application shares: how people open and close a request, the engine's own
# commands, and things that are asked of voice assistants in general. An example of `other` is
# left out for an application that serves something like it.
lists:
  lead_in:
    - (please|please|can you|could you|would you|will you) [please]
    - (hey|hi|hello|ok|okay|yo) [<assistant>]
    - <assistant> [please|can you]
    - <assistant>
    - (um|uh|er|so|well|right|now|alright|hmm|oh) [um|so|yeah]
    - (I want|I'd like|I would like|I need) [you] to
    - (kindly|just|quickly|go ahead and|let's|try to|help me|go and|maybe|I think)
    - (I was wondering if you could|do you think you could|would you mind|is it possible to|be a dear and)
    - (good morning|good evening|excuse me|sorry|listen|one more thing|quick question|hi there) [<assistant>]
  assistant: [Elvis, Elvis, computer, assistant, Alexa, Siri, Google, Olly, Cortana, Jarvis, buddy, robot,
    Alvis, Ollie, Ali, Holly, Ellis, <word>]
  tail:
    - (please|please|thanks|thank you|for me|for me please)
    - (now|right now|right away|quickly|asap|immediately|as soon as possible|real quick)
    - (if you can|if possible|would you|will you|if you don't mind|then|okay|cheers|mate|man|dear)
    - <assistant>
  # Before the sentences of a grammar that has no examples at all.
  wish:
    - (I'd like|I want|I need|we need|can I (get|have)|could I get|get me|book [me]|I'm looking for|how about) [a <word>]
    - (I|we) (need|want|have|would like|am going|was hoping) to (go|get|be|have|<word>)
    - (can|could) you <word> (me|us)
  filler: [um, uh, er, like, you know, erm, hmm]
  correction: ["no", "no", sorry, no sorry, I mean, no I mean, no wait, or rather, actually, sorry I meant, make that]
  and_then: [and, and, and then, and then, then, and also, and after that]
  negation: [don't, do not, please don't, I don't want to, I didn't ask you to, never, why did you, I didn't say]
  anything: [<someone>, <thing>, <city>, <word>]
  topic: [<word>, <word>, <word> <word>]
  someone: [mom, dad, my wife, my boss, John, Maria, my brother, Sarah, Ahmed, grandma, my friend Lee, Peter, the dentist]
  thing: [milk, eggs, batteries, paper towels, coffee, apples, a charger, dog food, shampoo, bread, socks, olive oil]
  city: [London, Chicago, Tokyo, Paris, Denver, Sydney, Mumbai, Boston, Mexico, Canada, Italy, New York, Texas, China]
  celebrity: [Adele, Einstein, Taylor Swift, Barack Obama, Tom Hanks, Messi, the president, the queen, Elon Musk, Shakespeare, Michael Jordan, Beyonce, Brad Pitt]
  moment: [today, tomorrow, tonight, this week, next week, on Friday, this weekend, at five p.m., at noon, in the morning, on March third, yesterday, last week, this month, in an hour]
  event: [meeting, lunch, dentist appointment, birthday party, conference, interview, dinner, yoga class, wedding]
  music: [jazz, some rock, my workout playlist, the Beatles, classical music, the latest album by Drake, country songs, my favorites, something relaxing]
  dish: [lasagna, pancakes, chicken curry, sushi, pizza, a burger, rice, chocolate cake, tacos, salmon, soup]
  company: [Apple, Amazon, Tesla, Walmart, Delta, Starbucks, Comcast, Nike, the airline, my bank]
  affair: [the election, climate change, the economy, football, the war, immigration, technology, the storm, politics]
  account: [checking account, savings, credit card, visa, debit card, bank account, mastercard]

intents:
  "yes":
    - (okay|ok|alright|all right|fine|right|good|great|very well|okey dokey|uh huh)
    - (okay|ok)
    - (yes|yeah|sure|okay|yep) (that's what I (want|meant|said)|that is the one|that'll do|I do|it is|that's lovely|I would)
    - (I (guess|suppose|think|believe) so|I agree|agreed|that's true|true|sounds like a plan|fine by me)
    - (that (suits me|will do|seems right|is exactly right|would be lovely)|all good|no problem|works for me)
  "no":
    - (no|nope|nah) (that's not it|not that|I don't|I didn't|leave it|thank you|that isn't right|I don't want that)
    - (that isn't (right|correct|what I said)|you (got that wrong|misheard me|misunderstood)|that's false|I disagree)
    - (I'd (prefer|rather) (you didn't|not to)|please don't|let's not|not a chance|not just yet|hold off)
  help:
    - (help|help me|help me out|I need (some help|a hand|assistance)|can I get some help)
    - (what|which) (can|could|should|do) I (say|ask|ask you|do) [here|now|next]
    - what (can you do|are you able to do|can you help me with|commands (are there|do you know)|are my (options|choices))
    - (how does this (work|thing work)|how do I use (this|you)|I don't (know what to (say|do)|understand)|I'm (lost|confused|stuck))
  repeat:
    - (say|repeat) (that|it|what you said|the last thing) [again|one more time|once more]
    - (I didn't (hear|catch|get) (that|you|what you said)|what did you [just] say|what was that [again]|come again|pardon|sorry what)
  stop:
    - (stop|pause|quit) (talking|speaking|that|for a (moment|second|minute))
    - (hold on|hang on|wait|give me) (a (second|moment|minute|sec)|just a moment)
    - (hold on|hang on|wait|one moment|just a second) (there's someone at the door|the phone is ringing|I'll be back|while I find (a pen|my glasses))
    - (I'll be back in a (minute|moment)|don't go (away|anywhere)|stay on the line|wait for me|give me (two|five|a few) minutes|don't hang up)
    - (be quiet|hush|silence|shush|enough already)
  faster:
    - (speak|talk|go) [a (bit|little|lot)] (faster|quicker|more quickly)
    - (speed (it|things) up|you (talk|speak|are) too (slow|slowly)|pick up the pace)
  slower:
    - (speak|talk|go) [a (bit|little|lot)] (slower|more slowly)
    - (slow (it|things) down|you (talk|speak|are going) too (fast|quickly)|I can't keep up)
  louder:
    - ((raise|increase|turn up|put up) (the|your) volume|(speak|talk|be) [a (bit|little)] louder|speak up [a (bit|little)])
    - (I can (barely|hardly) hear you|you are too (quiet|soft)|more volume)
  quieter:
    - ((lower|decrease|reduce|turn down) (the|your) volume|(speak|talk|be) [a (bit|little)] (quieter|softer))
    - ((keep it|keep your voice) down|lower your voice|you are (too loud|shouting)|less volume)
  set_speed:
    - (go back|return|set it back|change back) to (the|your) (normal|usual|original|default) (speed|pace|rate)
  goodbye:
    - (bye|goodbye|bye bye|see you|cheerio|so long|good night|take care) [for now|then|later]
    - (that's|that is|that'll be) (all|everything) [I need|I needed|I wanted|for now|for today]
    - (I (have|need|got) to (go|run|leave)|I'm (done|finished|all set|off) [now]|end (this|the) call|hang up [now]|we're done here)
  other:
    - (set|make|create|cancel|delete|remove|change|turn off) (an|my|the) alarm [for] <moment>
    - (wake me [up] <moment>|what alarms (do I have|are set)|(show|list|check) [me] my alarms|do I have any alarms [set] [<moment>]|snooze)
    - (set|start|stop) a timer [for ten minutes]
    - (remind me|set a reminder|send me a reminder|give me a notification|alert me|notify me) (to (buy <thing>|call <someone>|pay the rent|take my pills)|(about|of|before) (the|my) <event>) [<moment>]
    - (what|which|any|do I have any|read my|list my|check my|show my|are there any) [pending|new|upcoming] (reminders|events|appointments|meetings|plans|tasks) [<moment>]
    - (add|put|schedule|create|set up|book|mark) [a|the] <event> [with <someone>] [<moment>] [(to|on|in) my calendar]
    - (delete|remove|cancel|clear|erase|move|reschedule) (my|the|the next|all) (<event>|events|calendar|appointments|reminder) [with <someone>] [<moment>]
    - (what's|what is|what do I have|is there anything|anything) (on my (calendar|schedule|agenda)|planned|scheduled|happening) [<moment>]
    - (when|where|what time) is (my|the|my next) <event> [with <someone>] [<moment>]
    - (am I (free|busy)|how does my day look|do I have a <event>|what am I doing|who is coming to the <event>|tell me more about the <event>) <moment>
    - (when is <someone>'s birthday|mark <moment> as <someone>'s birthday|repeat this (event|reminder) every (week|Monday))
    - (what's|how is|tell me|check) the (weather|forecast|temperature|humidity) [like] [in <city>] [<moment>]
    - ((will it|is it going to) (rain|snow|be (hot|cold|sunny|windy))|(do I need|should I (bring|take|wear)) (an umbrella|a coat|sunscreen)) [<moment>]
    - (what time is it|what's the (time|date)|what day is it|tell me the time|what time zone is it) [in <city>|today|now]
    - (what day (is|was) (Christmas|the fifth|Easter)|how many days until (Christmas|June)|convert three p.m. to <city> time|what year is it|what is today's date)
    - (play|put on|shuffle|I want to (hear|listen to)|start|queue|find|open) <music>
    - (play|resume|open|start|continue) (the|my|the next|the last|the previous|the latest) (song|track|podcast|episode|audiobook|radio|chapter|station|game|video|movie)
    - ((what|which) (song|band|album|station) is (this|playing)|who (sings|wrote|sang) this [song]|I (like|love|hate) this (song|music)|(save|rate|repeat|skip) this (song|track)|add this song to my playlist)
    - (tune (in|to) [the] (BBC|ninety eight FM|sports radio)|let's play (chess|a game|trivia|poker)|read me (a story|a poem|my book|Harry Potter)|any new (podcasts|episodes|songs|movies) [<moment>])
    - ((turn|switch) (on|off|up|down)|dim|brighten) the [kitchen|bedroom|living room] (lights|lamp|fan|heating|TV|plug|socket|oven|speaker)
    - ((make|change|set) the (lights|room|color) [to] (blue|warmer|brighter|red)|it's too (dark|bright|cold) in here|lights (on|off)|mute the (sound|speakers))
    - ((start|run) the (vacuum|dishwasher|robot cleaner|coffee machine)|(make|brew) [me] (a|some) coffee|clean the (floor|house)|(lock|open) the (front door|garage)|set the thermostat to seventy)
    - (add|put) <thing> (to|on) (my|the) [shopping|grocery|to do] list
    - (remove|delete|take|cross) <thing> (from|off) (my|the) [shopping|grocery] list
    - (what's on|read [me]|open|show [me]|check|delete|clear|how many items are on|is <thing> on) (my|the) [shopping|grocery|to do|work|wish|packing] list
    - ((create|start|make) a new [shopping|to do] list [for <moment>]|what lists (do I have|have I made)|(list|show|tell me) [all] my lists|(add|remove|delete) (an|this|that) item|(take|make) a note)
    - (what's|tell me|read [me]|give me|any|get|show me) [the] [latest|top|breaking|local|world|new] (news|headlines|stories) [(about|on) <affair>|from (CNN|the BBC|Fox|the Times)] [<moment>]
    - (what's (happening|going on|the latest) (in <city>|with <affair>|in the world)|(notify|alert|tell) me (when|if) there is news (about|on) <affair>|keep me updated on <affair>|any updates on <affair>)
    - (who (won|is winning) the (game|match|election)|what was the score|what did <celebrity> say about <affair>)
    - (who is|how old is|how tall is|tell me about|when was|where is|what is the net worth of|who is married to) <celebrity> [born|from]
    - (what is <celebrity>'s (birthday|age|real name|latest movie|height)|where (does|did) <celebrity> (live|grow up)|(find|search for|give me) (information|facts|details) (on|about) (<celebrity>|<city>|volcanoes))
    - (what is|what's|tell me) the (capital|population|currency|size|language|highest mountain|location) of <city>
    - (how (far|big|deep|long|high) is (the moon|<city>|the ocean|the Nile|Everest)|why is the sky blue|how do (planes fly|vaccines work)|who invented the (telephone|wheel)|how many (people live in <city>|legs does a spider have))
    - (define|what is the (meaning|definition) of|describe|what is [a|an]|explain|how do you (pronounce|spell)|give me a synonym for) (entropy|osmosis|metaphor|giraffe|inflation|algorithm|necessary|democracy)
    - (how do (you|I) say (hello|thank you|<thing>) in (French|Spanish|German)|translate (this|good morning|<thing>) (to|into) (Italian|Japanese)|what does (ubiquitous|ciao) mean)
    - (what is|what's|calculate|how much is) (twelve (plus|times|minus|divided by) (four|seven)|the square root of 144|ten percent of 250|a fifteen percent tip)
    - (how many (cups|ounces|feet|grams) (are in|in) a (gallon|pound|mile)|convert (five|ten) (miles|dollars|kilos) to (kilometers|euros|pounds)|what's the exchange rate (for the yen|in <city>))
    - ((what's|check|how is|give me) [the] <company> (stock|share) [price] [<moment>]|how (is|did) the (market|Dow) (doing|close)|(tell|alert) me when <company> stock (goes up|drops))
    - (how (do I|to|long do I) (make|cook|bake)|(find|give me|send me|I need) a recipe for|what goes (in|with)|how many calories are in|what are the ingredients for|is it healthy to eat) <dish>
    - (what (should I|can I) (cook|eat|have) [for dinner]|what can I (use instead of|substitute for) (butter|eggs)|how long (does|will) (milk|chicken) (keep|last)|what's the next step)
    - (order|get me|I want|I'd like) (<dish>|takeout|<thing>) [from (Domino's|<company>)|for delivery]
    - ((where is|track|what's the status of|when will I get|cancel) my (order|package|delivery|food|takeaway)|has my (order|package|parcel) (shipped|arrived|been delivered)|does (Pizza Hut|that place) deliver)
    - ((book|reserve|get) [me] a table for (two|four) [<moment>]|(cancel|confirm|check) my [dinner] reservation [at Luigi's]|how (busy|good) is (Olive Garden|that restaurant)|does the steakhouse take reservations)
    - (recommend|suggest|find [me]|what's|where is|are there) (a good|the nearest|any good|the best) (restaurant|movie|bar|gas station|concert|pharmacy|book|events|shop) [near me|nearby|in <city>] [<moment>]
    - (book|get|call|order|find) [me] (a|an) (taxi|cab|Uber|train ticket|flight|hotel|rental car) [to <city>|to the airport] [<moment>]
    - ((when|what time) (is|does) the (next|last|first) (train|bus|flight) [leave] [to <city>]|is my flight (on time|delayed)|how (is|bad is) the traffic [to work]|(directions|how do I get|how long does it take) to (<city>|the mall|work))
    - (do I need (a visa|vaccines|shots|an adapter) for <city>|is it safe to (travel to|visit) <city>|what is there to do in <city>|my (luggage|suitcase) is (lost|missing)|what are the carry on rules for <company>)
    - (what's|check|tell me|how much is) (my|the) (balance|limit|interest rate|APR|minimum payment|routing number|rewards balance|expiration date) [(on|of|for) my <account>]
    - ((transfer|send|move|wire) (fifty dollars|money|200 dollars) to (<someone>|my <account>)|pay (my|the) (electric|water|phone|<account>) bill|when is my (rent|gas bill|payment) due|how much (did I spend on (food|gas)|do I owe) [<moment>])
    - ((freeze|block|replace|cancel|unlock) my <account>|I (lost|damaged) my <account>|why (was|is) my <account> (declined|frozen|blocked)|report (fraud|a strange charge) on my <account>|(show|list|read) [me] my (recent|last|latest) (transactions|purchases|charges))
    - (what's my credit (score|rating)|how (can|do) I (improve my credit|apply for a (loan|card)|roll over my 401k|set up direct deposit|redeem my points)|(order|send me|mail me) (more|new) (checks|checkbooks)|I (forgot|want to change) my (PIN|password)|when will my new card (arrive|come in the mail)|has my application been (approved|received))
    - (how many (vacation|sick) days (do I have [left]|have I used)|(request|has my boss approved|what's the status of my) (time off|vacation request)|when (is payday|do I get paid|is the next holiday)|(how much|what) (do I (earn|pay in taxes)|is my salary)|where (can I get|is) my (W2|tax form)|(what are|change) my (insurance|health) (benefits|plan))
    - ((when|how) (should|do) I (change|check|rotate) (my|the) (oil|tires|tire pressure)|how much (gas|fuel) (do I have|is left)|what (mileage|kind of gas) does my car (get|take)|how do I jump start a car|my check engine light is on|when was my car last serviced)
    - (find|where is|I lost|locate|ring|sync|pair|disconnect from) my (phone|keys|car|headphones|tablet)
    - (where am I|what's my [current] location|share my location with <someone>|let <someone> see where I am)
    - (tell me|do you know|got|give me) (a|any|another) [good|funny|random] (joke|jokes|fun fact|riddle|story|trivia) [about (cats|space)]
    - (flip a coin|roll (a|the|two) dice|pick a [random] number|make me laugh|sing [me] a song|heads or tails)
    - (how are you [doing] [today]|how was your day|what's up|how's it going|nice to meet you|I love you|you're (funny|great|useless)|I'm (bored|sad|tired|hungry)|I had a (long|good|bad) day)
    - (what's your (name|favorite (color|food)|age)|who (are|made|built|programmed) you|are you (a robot|real|human|married)|(how old|where) are you [from]|do you (have (pets|hobbies)|like (dogs|music))|who do you work for|what do you do for fun|what is the meaning of life)
    - (call me (Sam|boss) [from now on]|my name is (Alex|Chris)|what's my name|I'll call you Max|change your (name|voice|accent|language)|(speak|switch to) (Spanish|French)|(use|turn on) whisper mode|(reset to|restore) factory settings)
    - (take a (picture|selfie|screenshot)|open (the camera|YouTube|Spotify|maps|the browser|Netflix|settings)|search (the web|Google|online) for <thing>|how much battery is left|install an update|turn on (wifi|Bluetooth))
    - (the quick brown fox|it was a dark and stormy night|blah blah blah|banana|purple monkey|testing one two three|the beach|we went there last summer|he said he would be there|pass me the salt|come here boy|dinner is ready)
    - (how do I (get rid of ants|fix a leaky tap|lose weight|tie a tie|grow tomatoes)|what are the symptoms of (flu|diabetes)|which (laptop|phone|car) should I buy|how much does (a stamp|an iPhone|a house) cost|what size wipers do I need)
    - (<filler> [<filler>]|(hey|hi|hello) [<assistant>]|can you|I want to|please)
    # With <word>, the shapes of talk about anything at all.
    - <word>
    - <word> <word>
    - <word> <word> <word> [<word>]
    - <topic> [please|now|today]
    - (what|what's|what is|what are|what was|which is) [the|a|my] <topic> [(of|in|for|on) <topic>]
    - (what|which) <word> (is|was|has|does|did|won|makes|had) [the] (most|best|<word>) [<topic>] [in (2015|1990|<city>)]
    - (who|who is|who was|who are|who's) [the|some] <topic> [(of|in|from) <topic>]
    - who (<word>|wrote|sent|made|won|owns|plays) [the] <topic>
    - (when|where) (is|was|did|does|will|are|can I (get|buy|find)) [the|my] <topic> [<word>]
    - how many <topic> (are there|are in <topic>|does <topic> have|do I (have|need)|<word> <topic>) [<moment>]
    - how (much|long|often|old|far|good) (is|does|do|will|are) [the|a|my] <topic> [cost|take|last|<word>]
    - (how (do|can|would) (I|you)|how to|why (do|is|are|does)|what's the best way to) <word> [a|the|my] <topic>
    - (tell me|tell me about|give me|show me|show|find|find me|look up|search for|list|get|get me|check|read|read me) [the|a|some|my|all] <topic> [(of|for|in|from|about) <topic>]
    - (tell me|give me|show me|find|list|what is|what's|what are) (<celebrity>|<word>)'s <topic>
    - (information|details|facts|info|news|something|anything|more) (about|on) [the] <topic>
    - (is|are|was|does|do|did|can|will|should) [the|my|a] <topic> <word> [<topic>|<moment>]
    - (is there|are there|do I have|do you have|any|have I got) [a|any|new] <topic> [near me|<moment>|in <topic>]
    - (I|we|he|she|they|you) (want|need|like|have|think|am|was|had|would like|feel) [to|a|the|some] <topic> [<word>|<moment>]
    - (play|start|open|turn on|turn off|stop|set|change|make|create|add|remove|delete|cancel|save|send|order|buy|move|clear|update|confirm|put) [the|a|my|this] <topic> [(to|from|on|in|for) [my|the] <topic>]
    - (<word>|<word> <word>) (the|my|a|this|that|me|it) [<topic>]
    - (the|my|this|that|it) <topic> (is|was|isn't|needs|has) [not|too|very] <word>
