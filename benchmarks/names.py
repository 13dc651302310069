"""Made-up lists of firms, people, addresses and titles, each written in two ways.

Every list has near misses, such as two firms of one family. The words are model-written. The
"dev" and "test" lists share no names, trades or topics.
"""

import random

from labelled import Catalogues


def _options(text):
    return [group.strip().split("/") for group in text.split(",")]


SURNAMES = """Abbott Acosta Adler Ahmed Alvarez Andersen Anderson Archer Atkins Atkinson Bailey Baker
Banerjee Barker Barnes Bauer Becker Bennett Bishop Blackwood Bowman Bradley Brady Brennan Brooks
Burke Burns Calloway Campbell Carlson Carter Castillo Chandler Chang Chen Clarke Coleman Collins
Cooper Crawford Dalton Davies Dawson Delgado Dixon Donovan Doyle Dubois Duncan Edwards Elliott Ellis
Evans Farrell Ferguson Fernández Fischer Fitzgerald Fleming Fletcher Foster Fraser Gallagher García
Gardner Gibbs Gibson Goldberg Gómez Graham Griffin Gupta Hamilton Hansen Harper Harris Harrison
Hayes Henderson Hoffman Holland Holmes Hughes Ibrahim Ivanov Jackson Jacobs Jenkins Jensen Johnson
Johnston Kaplan Keller Kennedy Khan Kim Kowalski Lambert Larsen Lawson Lee Lindqvist López Lynch
MacDonald Marsh Marshall Martínez McCarthy Mendoza Meyer Miller Mitchell Moreau Morgan Morris
Morrison Müller Murphy Nakamura Nguyen Nielsen Novak O'Brien O'Connor Okafor Olsen Palmer Parker
Patel Pearson Peters Peterson Porter Quinn Ramírez Reed Reynolds Richards Richardson Rossi Russo
Sato Schmidt Schneider Shah Silva Simmons Singh Stevens Stewart Sullivan Tanaka Thompson Thornton
Turner Vargas Vaughan Wagner Walsh Wang Watkins Watson Weber Whitaker Williams Wilson Wong Wood
Woodward Yamamoto Young Zhang Zimmerman""".split()
GIVEN_NAMES = _options(
    """William/Bill/Will, Elizabeth/Liz/Beth, James/Jim/Jimmy, Margaret/Peggy/Maggie, Richard/Dick/Rick,
    Katherine/Kate/Kathy, Michael/Mike, Jennifer/Jenny/Jen, Thomas/Tom, Patricia/Pat/Trish,
    Edward/Ted/Ed, Susan/Sue, Charles/Chuck/Charlie, Deborah/Debbie, Joseph/Joe, Rebecca/Becky,
    Anthony/Tony, Victoria/Vicky, Daniel/Dan, Barbara/Barb, Stephen/Steve, Christine/Chris,
    Andrew/Andy/Drew, Dorothy/Dot, Nicholas/Nick, Abigail/Abby, Henry/Hank, Judith/Judy, John/Jack,
    Cynthia/Cindy, Lawrence/Larry, Pamela/Pam, David/Dave, Sandra/Sandy, Benjamin/Ben, Amanda/Mandy,
    Paul, Eric, Paula, Erica, Mark, Mario, Mary, Maria, Priya, Omar, Wei, Ingrid, Carl, Julian, Carla,
    Julia, Hassan, Yuki, Sofia, Amara, Brian, Karen, Laura, Kevin"""
)
PLACES = """Alder Apex Ashford Aspen Atlas Beacon Birch Bridge Brook Canyon Castle Cedar Central Chapel
Cherry Church Coastal Crown Delta Eagle Elm Empire Evergreen Falcon Forest Garden Global Granite
Harbor Highland Horizon Imperial Juniper Keystone Lake Laurel Liberty Lincoln Manor Maple Market
Meadow Meridian Metro National Northern Oak Orchard Pacific Park Phoenix Pine Pioneer Prairie Queen
Regent Ridge River Royal Southern Spring Station Sterling Summit Sunset Union United Valley Victoria
Walnut Western Willow""".split()
TRADES = _options(
    """Engineering/Eng, Management/Mgmt, Manufacturing/Mfg, Services/Svcs, Technologies/Tech,
    Construction/Constr, Insurance/Ins, Associates/Assoc, Laboratories/Labs, Systems/Sys,
    Industries/Ind, Development/Dev, Financial/Fin, Equipment/Equip, Products/Prods, Medical/Med,
    Electric/Elec, Distribution/Dist, Transport/Trans, Communications/Comms, Foods, Motors, Bakery,
    Bank, Books, Boats, Steel, Energy, Plumbing, Printing, Painting, Roofing, Dental, Rental, Media,
    Logistics, Capital, Furniture, Grill, Cafe, Hotel, Pharmacy, Textiles, Travel"""
)
LEGAL_FORMS = _options(
    """Ltd/Limited/Ltd., Inc/Incorporated/Inc., Corp/Corporation/Corp., Co/Company/Co., LLC/L.L.C.,
    PLC/Public Limited Company, GmbH, S.A./SA, Pty Ltd/Pty. Limited, B.V./BV"""
)
STREETS = _options(
    """Street/St/St., Road/Rd, Avenue/Ave/Av., Lane/Ln, Drive/Dr, Boulevard/Blvd, Court/Ct, Place/Pl,
    Grove/Gr, Parade/Pde"""
)
DIRECTIONS = _options("North/N/N., South/S/S., East/E/E., West/W/W.")
TOWNS = "Leeds Austin Bristol Denver Dayton Cork Perth Salem Halifax Tacoma Dundee Fresno".split()
TOPICS = """adaptive aggregation algorithms analysis approximate caching clustering compression
concurrency constraints control data databases design discovery distributed dynamic efficient
estimation evaluation fast framework graphs incremental indexing integration joins language learning
maintenance memory mining mobile models networks objects online optimization parallel patterns
performance processing queries ranking recovery relational replication sampling scalable scheduling
schemas search semantic sensors spatial storage streams systems temporal transactions trees views
warehouses workflow""".split()
SONG_WORDS = """Again Alone Angel Baby Back Broken Burning City Crazy Dance Days Dream Eyes Falling Fire
Forever Girl Gone Goodbye Heart Heaven Home Light Lonely Lost Love Midnight Moon Morning Night Rain
River Run Shadow Sky Stars Stay Summer Sweet Tears Time Tonight Wild World""".split()


class Writer:
    """Invents things, and writes each as one list or the other might."""

    def __init__(self, split, seed):
        self.rng, self.half = random.Random(seed), int(split == "test")
        self.picked, self.template = [], []

    def invent(self, kind):
        """One thing in six is a near miss of the one before: it shares most of its choices."""
        self.picked, self.template = [], self.picked * self.chance(1 / 6)
        return getattr(self, kind)()

    def pick(self, words):
        earlier = self.template[len(self.picked) :]
        is_kept = earlier and earlier[0] in words and self.chance(0.75)
        self.picked.append(earlier[0] if is_kept else self.rng.choice(words[self.half :: 2]))
        return self.picked[-1]

    def chance(self, share):
        return self.rng.random() < share

    def any_of(self, options):
        return options[0] if self.chance(0.5) else self.rng.choice(options)

    def carelessly(self, text):
        """Sometimes add a typing error, or use capitals."""
        places = [i for i in range(2, len(text) - 2) if text[i - 2 : i + 3].isalpha()]
        if places and self.chance(0.08):
            i = self.rng.choice(places)
            slips = [text[i + 1], text[i + 1] + text[i], self.rng.choice("aeinrst") + text[i + 1]]
            text = text[:i] + self.rng.choice(slips) + text[i + 2 :]
        return text.upper() if self.chance(0.1) else text

    # Each of these returns what makes the thing itself, and a function that writes it.

    def firm(self):
        start = self.rng.choice(
            [
                [self.pick(SURNAMES)],
                [self.pick(PLACES)],
                [self.pick(SURNAMES), "&", self.pick(SURNAMES)],
                [self.pick(PLACES), self.pick(PLACES)],
            ]
        )
        trades = [self.pick(TRADES) for _ in range(1 + self.chance(0.3))]
        form = self.rng.choice(LEGAL_FORMS)

        def write(is_left):
            words = [self.any_of(["&", "and"]) if word == "&" else word for word in start]
            initials = [word[0] for word in [*start, *(t[0] for t in trades)] if word != "&"]
            words += map(self.any_of, trades)
            if is_left and len(initials) > 2 and self.chance(0.15):
                words = [self.any_of(["", "."]).join(initials)]
            extras = ["Group", "International", "(UK)", "Holdings"]
            words += [self.rng.choice(extras)] * self.chance(0.06)
            words += [self.any_of(form)] * self.chance(0.7)
            return " ".join(["The"] * self.chance(0.05) + words)

        return (frozenset(start), trades[0][0]), write

    def person(self):
        given, surname = self.pick(GIVEN_NAMES), self.pick(SURNAMES)
        middle = self.pick(GIVEN_NAMES)[0]
        generations = _options("Jr./Junior/Jr, Sr./Senior, III/3rd")
        generation = self.rng.choice(generations) if self.chance(0.1) else None

        def write(is_left):
            first = given[0]
            if is_left:
                first = f"{first[0]}." if self.chance(0.1) else self.any_of(given)
            if self.chance(0.25):
                first += " " + self.any_of([f"{middle[0]}.", middle])
            name = f"{surname}, {first}" if self.chance(0.3) else f"{first} {surname}"
            return (
                "Dr. " * self.chance(0.05)
                + name
                + (f" {self.any_of(generation)}" if generation else "")
            )

        return (given[0], surname), write

    def address(self):
        number, name = self.rng.randrange(1, self.rng.choice([30, 300, 3000])), self.pick(PLACES)
        street, town = self.pick(STREETS), self.pick(TOWNS)
        direction = self.rng.choice(DIRECTIONS) if self.chance(0.25) else None
        flat = self.rng.randrange(1, 20) if self.chance(0.2) else None
        postcode = self.rng.randrange(10_000, 99_999)

        def write(is_left):
            words = [str(number), direction and self.any_of(direction), name, self.any_of(street)]
            parts = [" ".join(filter(None, words))]
            if flat:
                parts.append(self.rng.choice(["Apt ", "Apartment ", "#", "Unit "]) + str(flat))
            if self.chance(0.8):
                parts.append(town + f" {postcode}" * self.chance(0.4))
            return ", ".join(parts)

        return (number, name, street[0]), write

    def paper(self):
        words = [self.pick(TOPICS) for _ in range(self.rng.randrange(4, 8))]
        words.insert(
            self.rng.randrange(2, len(words)), self.rng.choice(["for", "of", "in", "with"])
        )
        subtitle = f": a {self.pick(TOPICS)} approach" * self.chance(0.25)
        year = self.rng.randrange(1990, 2010)

        def write(is_left):
            title = " ".join(words) + subtitle * self.chance(0.7)
            extras = [" (extended abstract)", f" ({year})", ", Proc. of the 12th Int. Conf."]
            title += self.rng.choice(extras) * self.chance(0.15)
            return title.title() if is_left else title

        return frozenset(words), write

    def song(self):
        title = " ".join(self.pick(SONG_WORDS) for _ in range(self.rng.randrange(1, 4)))
        artist = f"{self.pick(GIVEN_NAMES[:30])[0]} {self.pick(SURNAMES[:30])}"
        guest = self.pick(SURNAMES)

        def write(is_left):
            extras = [f" (feat. {guest})", " [Explicit]", " (Album Version)", " - 2011 Remaster"]
            song = title + self.rng.choice(extras) * self.chance(0.3)
            return f"{artist} - {song}" if is_left else f"{song} by {artist}"

        return (frozenset(title.split()), artist), write


KINDS = ("firm", "person", "address", "paper", "song")


def made_up(kind, split, count=400, seed=0):
    """Return two lists of one-cell records, in which left[i] and right[i] are one thing."""
    writer, things = Writer(split, seed), {}
    while len(things) < count:
        key, write = writer.invent(kind)
        things.setdefault(key, write)
    left, right = (
        [(writer.carelessly(write(is_left)),) for write in things.values()]
        for is_left in (True, False)
    )
    return Catalogues(left, right, {split: {(i, i) for i in range(count)}})
