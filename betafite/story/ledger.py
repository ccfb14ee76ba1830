"""The story's words. The openings and the ending speak to the player; the notes are the keeper's, one to a plate."""

from betafite.text import N_

PROLOGUE = N_(
    "You are apprentice to the keeper of the harbour clock. This morning the kettle is cold and her boots are gone.\n"
    "She has left a ledger of glass plates, and a note: “Rust eats ink, so I have written in light. "
    "Print these, in order, and keep the clock going. One is a duck. I will explain as you climb.”"
)

OPENINGS = {
    "01-the-cellar": N_(
        "She never let you past the cellar. It smells of vinegar and wet stone. "
        "You light the red lamp, and take out the first plate."
    ),
    "02-the-weight-shaft": N_(
        "The weights hang in the dark, sinking an inch at a time. "
        "She wound them before she left, higher than you have ever seen them."
    ),
    "03-the-workshop": N_(
        "Every tool is on its nail. In the middle of the bench, where she allows nothing, "
        "there is brown paper and a length of string."
    ),
    "04-the-pendulum": N_(
        "It goes by like someone breathing. Behind it is a window that you never knew of, "
        "and the sill is worn where two elbows would go."
    ),
    "05-the-keepers-room": N_(
        "In three years you have not seen this door open. The cat has his own way in. He looks past you, for her."
    ),
    "06-the-wheel-room": N_(
        "You count the wheels twice. Half of them drive the hands. "
        "The other half, oiled and idle, drive a shaft that goes up through the ceiling."
    ),
    "07-the-anchor-room": N_(
        "This is where the tick is made. You sit under it for a while with the ledger shut. "
        "Then you notice how many plates are left."
    ),
    "08-behind-the-dial": N_(
        "The moon comes through the numerals backwards. From here you can see the slip, "
        "and the dry patch where her skiff used to lie."
    ),
    "09-the-belfry": N_(
        "The wind comes straight through. "
        "Every bell has a new rope, and the louvres on the sea side have been taken out."
    ),
    "10-the-rafters": N_(
        "Frost on the beams, and dark by four. You have stopped going down to sleep. The longest night is a week away."
    ),
    "11-the-last-stair": N_(
        "Forty years of dust, and one set of bootprints, going up and coming down, over and over. "
        "She has been carrying something, a piece at a time."
    ),
    "12-the-lantern": N_(
        "Glass on every side, and stars in all of it. Below you the whole town is asleep. "
        "It is past midnight, and the tide is making."
    ),
}

NOTES = {
    # The cellar
    "first-light": N_(
        "There. You have made a light, and nothing caught fire. "
        "Everything else I have to teach you is this, but larger."
    ),
    "patience": N_("I left under that star, while you slept. I was not taken and I am not ill. Eat something."),
    "first-blow": N_(
        "So you have met the rust. It climbs every night, and it wants the top of the tower. "
        "The Hammer is not clever, but he has never once been late."
    ),
    "knights-move": N_(
        "Mine, in the frost on the yard. I stood a good while at the third. You will see that they do not turn round."
    ),
    "mind-the-gap": N_(
        "That is the cellar held, and by you. The key to the stair is in the vinegar jar. I am sorry about that."
    ),
    "good-neighbours": N_("The baker and the widow next door. If they ask, I am at my sister’s. I have no sister."),
    "on-edge": N_(
        "The loose plates are not messages, only things I like. Practise on them. This one wants cutting back."
    ),
    # The weight shaft
    "two-lamps": N_(
        "The lamps at the harbour mouth. I went down between them. "
        "They are good for two hundred yards, which the council thinks is plenty."
    ),
    "sleeping-partner": N_("What has stopped is not always dead. Somebody has to go out to it, that is all."),
    "lamplighter": N_(
        "A lamp, and a star. One is near and you must feed it. The other is far off and does not care. "
        "Steer by the lamp."
    ),
    "bowler": N_("Yes, I took the good hat. You may conclude that I am meeting someone."),
    "two-at-a-time": N_(
        "You thought I had gone soft, flying a kite off the quay all autumn. I was learning the wind. "
        "Last night it went round to the south."
    ),
    "report-for-duty": N_("If ever you see a small light swing twice, low on the water, that is manners. Answer it."),
    "plumb-line": N_("The tower leans four inches toward the sea. So would you."),
    "photo-corners": N_("I have kept this place in the album a long time. No, I will not say for what."),
    "cog": N_("The first that I ever cut. It has fourteen teeth and should have fifteen."),
    "crosswise": N_("There were two of us, so everything came in twos, or else there was a fight."),
    # The workshop
    "slow-glass": N_(
        "It came in April. A crabber found it, and wrapped it, and would take nothing. "
        "You carried it in yourself, and asked why I had sat down on the floor."
    ),
    "cornerwise": N_("No name on it, only these. One person ever signed so. He said that it was quicker."),
    "last-coil": N_("You can do a great deal on the last turn of a spring. I am counting on it."),
    "home-guard": N_(
        "I took the long glass to the window and looked for nineteen days. On the twentieth the haze lifted. "
        "It was a flag, made of a shirt."
    ),
    "cutting-corners": N_("Behind the files. One spoon, not two. I shall know."),
    "twin-stars": N_("They look as if they touch. I am told that there is a great deal of dark between them."),
    "half-time": N_("Put some over the door at midwinter. I mean to be there to say that it is crooked."),
    "down-tools": N_("They dug a grave, though there was nothing to put in it. I have never weeded it."),
    "while-you-are-up": N_("I planted a dozen before I left. That is not the act of a woman who expects to drown."),
    # The pendulum
    "fine-line": N_(
        "The shirt flies from a mast, where the chart has nothing but the word FOUL. "
        "I knew it by the crooked top. I stepped it myself."
    ),
    "clean-sweep": N_("Waiting is a skill, and I had got too good at it. Some things you must go out and meet."),
    "burning-glass": N_(
        "Follow the two end stars: due north, eleven miles. And you saw what the light did to the rust. "
        "Ask yourself why a clock should have such glass."
    ),
    "order-of-fire": N_(
        "Forty years. I worked it out in ticks once, on a bad night. The next door is mine. You had better go in."
    ),
    "diamond": N_("I was offered one, once. The man wanted to live inland."),
    "long-exposure": N_("King of the harbour wall, he was, until the tide came in. I had to be the navy."),
    "masks-can-wait": N_("He whistled one tune, always flat. I have caught you at it. You must have had it from me."),
    "broadside": N_("The ninth rung is bad. I put this among the loose plates to see if you were thorough."),
    "last-shot": N_("Keep one thing back for the end. It need not be large, if it points the right way."),
    # The keeper's room
    "key": N_("The desk, left-hand drawer. It sticks. It has been opened every night, and it still sticks."),
    "thick-skin": N_("The Pawl lets nothing through and never goes backward. People have remarked on a likeness."),
    "pinch-of-salt": N_(
        "My brother, at sixteen. It is the only plate I have of him, and he moved. "
        "I have had to do the eyes from memory."
    ),
    "special-delivery": N_(
        "Under the picture is an old log. "
        "Each night ends with the same two words, “All in”, when the last boat was home. "
        "Turn to the last page. That line is empty."
    ),
    "star": N_("The only one that keeps still. I used to think that a virtue."),
    "well-done": N_("This came ashore, and an oar. I repaint it every spring."),
    # The wheel room
    "hairline": N_(
        "This was a lighthouse. I was nineteen, and it was my first watch alone. "
        "I saw a spot of rust on the lens’s frame, and I thought: that can wait until morning."
    ),
    "second-wind": N_("The Winder gives his own spring away to keep the others going. I built him the winter after."),
    "welcome-shade": N_(
        "It came on to blow at two. At three the frame let go, and the lens cracked, and the light went out. "
        "I stood on the gallery, holding up a candle."
    ),
    "boat": N_("Seven boats were out. Six had made the harbour already. His was last, because he had stopped to help."),
    "dead-weight": N_(
        "Nobody blamed me. They put a clock in the tower, and I asked to keep it. "
        "It is a good trade for someone who wants to know exactly how long it has been."
    ),
    "sword": N_("His was a lath. I still have the mark."),
    "last-gasp": N_("There was about this much moon that night. I have often thought that it might have tried harder."),
    "bridge-the-gap": N_("I stood at the end of it every morning for a year. Then only on Sundays."),
    "out-of-my-light": N_("You asked why I never put it out at night. I said that I read. You have seen my one book."),
    # The anchor room
    "daily-grind": N_(
        "Get up, wind the weights, fight the rust, lie down. It can be done for years. Do not stop here."
    ),
    "second-hand": N_(
        "Beyond the reef there is a rock, where no boat goes. I have looked at it all my life. "
        "Through the long glass, it has a chimney."
    ),
    "slow-roast": N_(
        "This is what was in the parcel. It says: “Am well. Plenty of eggs. Boat broke. "
        "This is bottle 212. Could not see the light, is it mended?”"
    ),
    "grist-to-the-mill": N_(
        "He is alive. I have written that on six plates, and spoiled five. He is alive, and he is not even cross."
    ),
    "heart": N_("The doctor says that mine is like a good clock. She did not hear it in April."),
    "use-it-or-lose-it": N_("I sent one up on his birthday, every year. The town thinks that it is for a saint."),
    "short-measure": N_("Brandy, for emergencies. It is lower than you remember. April was an emergency."),
    "salt-cellar": N_("Forty years of these. I shall not serve crab."),
    "two-birds": N_("They go out to the rock every evening, and come back. They knew all along."),
    # Behind the dial
    "moth": N_(
        "People think that moths love the lamp. They are only trying to get somewhere, and steer by what there is."
    ),
    "rising-damp": N_(
        "I asked every skipper in the harbour. They were all very kind, and all had something else to do."
    ),
    "both-barrels": N_("So I have taken the skiff. I am fifty-nine, and I have wound this clock by hand. Feel my arm."),
    "changeling": N_(
        "You took me for an old cat by the stove. So did I. "
        "It turns out that I can see in the dark, and have somewhere to be."
    ),
    "high-water": N_(
        "With one aboard she will scrape over the reef by day. With two she needs the highest tide of the year. "
        "That is on the longest night, at three."
    ),
    "cat": N_("Fish on Fridays. He will tell you that it is Friday."),
    "stairs": N_("Three hundred and twelve. They get no fewer, but you do stop counting."),
    "hare-and-hound": N_("He ran everywhere. I wonder what he has done about that, on half an acre."),
    "safe-as-houses": N_("Where we were born. They have painted it yellow. I shall have to break that to him gently."),
    # The belfry
    "bell": N_("There will be no clock in the skiff. Strike the hour as hard as you like. Let the town complain."),
    "long-arm": N_(
        "We shall lie at anchor outside the reef, and listen. When we have counted three, I shall pull it up. "
        "After that there is no going back to the rock."
    ),
    "full-peal": N_(
        "Why did I not tell you? Because you would have come with me, and I need you where you are. "
        "Also I should have cried."
    ),
    "duck": N_("You will have been looking for the meaning of this one. I like ducks."),
    "on-tap": N_("It drips once in four ticks. Do not mend it. I should not be able to sleep."),
    "return-flight": N_("Six thousand miles, and back to the same beam. I have only eleven to do."),
    "short-fuse": N_("I have one in the skiff, in case. If you see it, do not come out. Keep to your post."),
    # The rafters
    "bad-eggs": N_("It breeds up here, where I could not bear to look. Most things do."),
    "negative-space": N_(
        "Put out two cups, besides your own. He took three sugars. He will have been looking forward to it."
    ),
    "gambit": N_(
        "You think that you are this. So you are. "
        "Look how far up the board you have come, and remember what happens on the last rank."
    ),
    "a-light-in-the-window": N_(
        "This is what I held up that night. It was not enough. "
        "I have never asked you for anything but tea, and now I am asking for the light."
    ),
    "smoke-them-out": N_(
        "Here is what lies between us. The gap is nine feet wide, and the skiff is five. "
        "With the light dead ahead, that is plenty."
    ),
    "toadstool": N_("Grows in the dark, on what has rotted, and looks quite cheerful. I take an interest."),
    "fish": N_("He will have had enough of these. I think it had better be a pie."),
    "musical-chairs": N_("We have only two. You are young, and may have the coal box."),
    "borrowed-light": N_("If one of these has a bad temper and answers to a whistle, he has sent it on ahead."),
    # The last stair
    "worse-before-better": N_(
        "I ground it again myself, a piece at a time, long before the bottle came. I did not know what for. "
        "You can still see the join. It works all the same."
    ),
    "going-down": N_(
        "You will make a mistake tonight. Everybody does. See to it at once, and then forgive yourself. "
        "I got that backwards."
    ),
    "cold-light": N_("Do you remember the spark in the cellar? I said that it would be the same, but larger."),
    "spring-cleaning": N_(
        "That is all I know. I was as old as you, and alone, and nobody had shown me. You have been shown. Go up."
    ),
    "umbrella": N_("I have left you mine. It seemed a small thing to take against the sea."),
    "one-good-turn": N_("The sea has had forty years of him. I consider that we are square."),
    "standing-order": N_("It is to let, at the foot of the hill. No stairs. I have only looked."),
    # The lantern
    "palimpsest": N_("Pull the long lever, and the idle wheels will take up. It was never really a clock. Nor was I."),
    "last-night": N_("Nearly three. I am writing this in November, but I can hear it from here. Trim the crystal."),
    "eclipse": N_(
        "This is the one plate that I could not take from life. If it does not come true, it was not your fault. "
        "Read that again. They said it to me, and I would not listen."
    ),
    "leading-light": N_(
        "I left this page blank, and am writing it now, in your chair. It was a good light. "
        "The tower is yours, Keeper. Come down and have your tea. He wants to know about the duck."
    ),
    "owl": N_("Lives over the lantern, and has never seen it lit. You might warn him."),
    "witching-hour": N_("I kept one for forty years. It will be odd to have him leaving wet towels about."),
    "masterpiece": N_("I never could get this one to print. If you are reading this, you are better than I am. Good."),
}
"""By the level's name. A level may have none, and a note may have no level."""

ENDING = (
    N_("The bell strikes three, and the sound goes out over the water. You pull the lever."),
    N_("The lens takes one small spark, and throws it eleven miles."),
    N_("The beam goes round. Nothing. It goes round again. Then, low on the water, a little light swings twice."),
    N_(
        "They come through the gap with a hand’s breadth under the keel: "
        "two people, rowing badly, arguing about the stroke."
    ),
    N_(
        "He climbs every stair, grey-bearded, in her good hat, and looks at the lamp for a long time. “Oh,” he says. "
        "“You mended it.”"
    ),
    N_(
        "She opens the old log at the empty line. Her hands are too blistered for the pen, so she gives it to you. "
        "You know what to write."
    ),
    N_("All in."),
)
