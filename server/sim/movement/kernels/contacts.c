// Tells each of two units that touch or nearly touch what the other means for it: a push, a limit on its
// advance, and directions to avoid. Every step is symmetric in the two, so it does not matter which of them
// was found first.
#include "server/sim/movement/kernels/contacts.h"

// A unit may press this far into a friend's room. That makes a crowd flow where hard discs would arch.
static const float FRIENDLY_GIVE = 0.89F;
// The share of an overlap that one tick undoes, and the most. One enemy outweighs all the friends behind.
static const float FRIEND_STIFFNESS = 0.5F, ENEMY_STIFFNESS = 1;
static const float FRIEND_PUSH = 8 * MYR_PX, ENEMY_PUSH = 48 * MYR_PX;
static const float DRIVING_WEIGHT = 3; // a driving unit counts as this much heavier, so idle friends give way
static const float AHEAD = 0.2F;       // the cosine within which a neighbour is ahead
static const float KEEPS_UP = 0.8F;    // a friend ahead with this share of its speed is followed, not passed
// Hulls in file that overlap are mostly pushed apart. Braking alone would send waves of halts down a column.
static const float HULL_SOFTNESS = 0.5F; // their overlap pushes like this much of an overlap of bodies
static const float FALLING_BACK = 0.06F; // and the one behind gives up this share of it in a tick
static const float ROUND_UP = 0.99F;     // to a whole stride, or each follower would be slower than the last
static const float MUCH_SHORTER = 0.5F;  // of a range
static const uint32_t GOLDEN_ANGLE = 40503; // its multiples spread evenly over the circle

enum {
    DEGREE = MYR_FULL_TURN / 360,
    // Half the fan that a touching neighbour blocks, and how much that narrows out to the margin.
    ENEMY_BLOCKED_ANGLE = 85 * DEGREE,
    FRIEND_BLOCKED_ANGLE = 68 * DEGREE,
    BLOCKED_ANGLE_FADE = 36 * DEGREE,
    SAME_WAY = 50 * DEGREE,
    OPPOSED = 80 * DEGREE,
    SIDESTEP = 85 * DEGREE,
    IN_FILE = 30 * DEGREE, // between two headings, and from each to the line between the two
};

// Few of the pairs overlap in the open, and few move in a crowd at rest. So the pairs are measured first, and
// each costly part gets a list of those that it is for.
typedef struct MYR_LIST_ALIGNED {
    uint32_t a_row[MYR_LIST_ROOM], b_row[MYR_LIST_ROOM], a[MYR_LIST_ROOM], b[MYR_LIST_ROOM];
    uint32_t angle[MYR_LIST_ROOM]; // from a to b
    float gap[MYR_LIST_ROOM];      // negative on overlap
    uint32_t count;
} contact_list;

typedef struct {
    myr_i32w a_row, b_row, a, b, angle;
    myr_f32w gap;
} measured;

MYR_INLINE uint32_t add_contacts(contact_list *list, uint32_t count, const measured *pair, myr_i32w chosen) {
    uint32_t bits = myr_bits(chosen);
    myr_pack(list->b_row + count, pair->b_row, bits);
    myr_pack(list->a + count, pair->a, bits);
    myr_pack(list->b + count, pair->b, bits);
    myr_pack(list->angle + count, pair->angle, bits);
    myr_pack(list->gap + count, (myr_i32w)pair->gap, bits);
    return myr_append(list->a_row, count, pair->a_row, bits);
}

// Units on one spot part along a line that their ids choose.
static myr_i32w separate_coincident(const myr_id *ids, const uint32_t *a, const uint32_t *b,
                                    uint32_t coincident, myr_i32w angles) {
    MYR_FOR_EACH_LANE(lane, coincident) {
        myr_id one = ids[a[lane]], other = ids[b[lane]];
        angles[lane] = (myr_angle)((one + other) * GOLDEN_ANGLE + (one < other ? 0 : MYR_HALF_TURN));
    }
    return angles;
}

// Whether two friends drive one behind the other.
MYR_INLINE myr_i32w are_in_file(myr_i32w a, myr_i32w b, myr_i32w angle) {
    myr_i32w heading = myr_body_angle(a, MYR_BODY_HEADING_SHIFT);
    myr_i32w turn = myr_turn_betweenw(heading, myr_body_angle(b, MYR_BODY_HEADING_SHIFT));
    // Doubling the angles makes ahead and behind the same. It also gives twice the mean heading exactly.
    myr_i32w twice_off = myr_turn_betweenw(2 * heading + turn, 2 * angle);
    return myr_same_team(a, b) & myr_has(a & b, MYR_BODY_DRIVES) & (myr_abs(turn) < IN_FILE) &
           (myr_abs(twice_off) < 2 * IN_FILE);
}

static void measure(const myr_separator *job, uint32_t count, contact_list *moving,
                    contact_list *overlapping) {
    const myr_units *units = &job->sim->frame.units;
    const float *radii = job->sim->tables.radius;
    const float largest = job->takes_bulky ? (float)INT32_MAX : (float)MYR_LARGEST_COMMON_RADIUS;
    uint32_t moving_count = 0, overlapping_count = 0;
    for (uint32_t i = 0; i < count; i += MYR_LANES) {
        const uint32_t *a_rows = job->pairs.askers + i, *b_rows = job->pairs.rows + i;
        myr_i32w live = myr_lanes_before(i, count);
        myr_f32w dx = myr_to_float(myr_load(job->pairs.dx + i) & live),
                 dy = myr_to_float(myr_load(job->pairs.dy + i) & live);
        measured pair = {myr_load(a_rows),
                         myr_load(b_rows),
                         myr_load(job->pairs.asker_words + i) & live,
                         myr_load(job->pairs.words + i) & live,
                         myr_angle_ofw(dx, dy),
                         myr_sqrt(myr_length_squared(dx, dy))};
        uint32_t coincident = myr_bits(live & (dx == 0.0F) & (dy == 0.0F));
        if (coincident) pair.angle = separate_coincident(units->id, a_rows, b_rows, coincident, pair.angle);

        myr_keys a_kinds = myr_kinds_of(pair.a), b_kinds = myr_kinds_of(pair.b);
        myr_f32w a_radius = myr_look_upf(radii, &a_kinds), b_radius = myr_look_upf(radii, &b_kinds);
        pair.gap -= a_radius + b_radius;
        myr_i32w counts =
            live & (myr_minf(a_radius, b_radius) >= 0.0F) & (myr_maxf(a_radius, b_radius) <= largest);
        if (job->sim->present.has_aircraft)
            counts &= myr_look_up(job->sim->tables.flies, &a_kinds) ==
                      myr_look_up(job->sim->tables.flies, &b_kinds);
        myr_i32w moves = ((pair.a | pair.b) & (MYR_BODY_DRIVES | MYR_BODY_ROLLS)) > 0;
        myr_i32w in_file = are_in_file(pair.a, pair.b, pair.angle);
        myr_f32w margin =
            myr_selectf(in_file, myr_splatf(MYR_FOLLOWING_MARGIN), myr_splatf(MYR_CONTACT_MARGIN));
        moving_count = add_contacts(moving, moving_count, &pair, counts & moves & (pair.gap < margin));
        if (myr_bits(in_file)) {
            const float *overhangs = job->sim->tables.overhang;
            myr_f32w hull_gap =
                pair.gap - (myr_look_upf(overhangs, &a_kinds) + myr_look_upf(overhangs, &b_kinds));
            pair.gap = myr_selectf(in_file, myr_minf(pair.gap, hull_gap * HULL_SOFTNESS), pair.gap);
        }
        overlapping_count = add_contacts(overlapping, overlapping_count, &pair, counts & (pair.gap < 0.0F));
    }
    moving->count = moving_count;
    overlapping->count = overlapping_count;
}

typedef struct {
    myr_i32w word, bearing, driving;
    myr_keys kinds;
    myr_i32w lets_pass;
} body;

typedef struct {
    myr_i32w live, angle, friends, crossing, slipping;
    myr_f32w gap;
    body a, b;
} contact_batch;

MYR_INLINE body body_of(myr_i32w word) {
    return (body){word, myr_body_angle(word, MYR_BODY_BEARING_SHIFT), myr_has(word, MYR_BODY_DRIVES),
                  myr_kinds_of(word), myr_splat(0)};
}

// Guns that halt far from the enemy would shut a pass to those who must get nearer.
MYR_INLINE void let_short_guns_pass(const myr_kind_tables *tables, contact_batch *contacts) {
    body *a = &contacts->a, *b = &contacts->b;
    myr_i32w mixed = contacts->friends & (((a->word ^ b->word) & MYR_FLAGS_KIND) != 0) &
                     myr_has(a->word | b->word, MYR_BODY_SLIPPING);
    if (!myr_bits(mixed)) return;
    myr_f32w a_range = myr_look_upf(tables->turrets[0].range, &a->kinds),
             b_range = myr_look_upf(tables->turrets[0].range, &b->kinds);
    a->lets_pass =
        mixed & myr_has(a->word, MYR_BODY_SLIPPING) & b->driving & (b_range < a_range * MUCH_SHORTER);
    b->lets_pass =
        mixed & myr_has(b->word, MYR_BODY_SLIPPING) & a->driving & (a_range < b_range * MUCH_SHORTER);
    contacts->slipping |= a->lets_pass | b->lets_pass;
}

MYR_INLINE contact_batch contact_at(const myr_kind_tables *tables, const contact_list *list, uint32_t i) {
    myr_i32w live = myr_lanes_before(i, list->count), a = myr_load(list->a + i) & live,
             b = myr_load(list->b + i) & live;
    contact_batch contacts = {.live = live,
                              .angle = myr_load(list->angle + i) & live,
                              .friends = myr_same_team(a, b),
                              .gap = myr_zero_unless(live, myr_loadf(list->gap + i)),
                              .a = body_of(a),
                              .b = body_of(b)};
    contacts.crossing = myr_abs(myr_turn_betweenw(contacts.a.bearing, contacts.b.bearing));
    contacts.slipping = contacts.friends & (contacts.crossing > OPPOSED) &
                        myr_has(a & b, MYR_BODY_DRIVES | MYR_BODY_SLIPPING);
    let_short_guns_pass(tables, &contacts);
    return contacts;
}

// Words to be added to the columns. A job may write only to its own rows, so a word for any other row, or
// from an idle lane, becomes a zero for its first row. That changes nothing, and the writing needs no branch.
typedef struct MYR_LIST_ALIGNED {
    uint32_t rows[2 * MYR_LIST_ROOM], words[2 * MYR_LIST_ROOM];
} write_list;

MYR_INLINE void add_writes(write_list *writes, size_t place, myr_span owned, const uint32_t *rows,
                           myr_i32w live, myr_i32w words) {
    myr_i32w row = myr_load(rows), first = myr_splat((int32_t)owned.begin);
    myr_i32w ours = live & ~(row < first) & (row < (int32_t)owned.end);
    myr_store(writes->rows + place, myr_select(ours, row, first));
    myr_store(writes->words + place, words & ours);
}

// What the two sides of a contact share.
typedef struct {
    myr_i32w blocked_angle; // half the fan that each blocks for the other
    myr_f32w strides;       // that each may take straight at the other
    myr_i32w same_way, close;
} closeness;

MYR_INLINE closeness closeness_of(const myr_kind_tables *tables, const contact_batch *contacts) {
    myr_f32w give = (myr_look_upf(tables->radius, &contacts->a.kinds) +
                     myr_look_upf(tables->radius, &contacts->b.kinds)) *
                    (1 - FRIENDLY_GIVE);
    myr_i32w fade = myr_to_int(myr_minf(myr_maxf(contacts->gap, -give), myr_splatf(MYR_CONTACT_MARGIN)) *
                               ((float)BLOCKED_ANGLE_FADE / MYR_CONTACT_MARGIN));
    // An enemy may be closing too, so each takes only half of the gap.
    myr_f32w room = myr_selectf(contacts->friends, contacts->gap + give, contacts->gap * 0.5F);
    return (closeness){
        myr_select(contacts->friends, myr_splat(FRIEND_BLOCKED_ANGLE), myr_splat(ENEMY_BLOCKED_ANGLE)) - fade,
        room * (1.0F / MYR_STRIDE), contacts->friends & (contacts->crossing < SAME_WAY),
        contacts->friends & (contacts->gap < MYR_CONTACT_MARGIN / 2.0F)};
}

MYR_INLINE myr_i32w blocked_sectors(myr_i32w blocked_angle, myr_i32w off_bearing) {
    myr_i32w middle = off_bearing + ((MYR_FAN_MIDDLE + 1) << MYR_FAN_SHIFT);
    myr_i32w first =
        myr_clamp((middle - blocked_angle) >> MYR_FAN_SHIFT, myr_splat(0), myr_splat(MYR_FAN_SECTORS));
    myr_i32w end =
        myr_clamp((middle + blocked_angle) >> MYR_FAN_SHIFT, myr_splat(0), myr_splat(MYR_FAN_SECTORS));
    return (myr_splat(1) << end) - (myr_splat(1) << first);
}

MYR_INLINE myr_i32w brake_bits(myr_f32w strides, myr_i32w off_heading) {
    myr_f32w closing = myr_cosw(off_heading);
    myr_i32w level =
        myr_to_int(myr_clampf(strides / myr_maxf(closing, myr_splatf(AHEAD)), 0, MYR_BRAKE_LEVELS));
    return (closing > AHEAD) & (myr_splat(1 << MYR_BRAKE_SHIFT) << level);
}

// In file, the one behind advances as far as the one ahead, less a part of what their hulls overlap.
MYR_INLINE myr_f32w strides_in_file(const myr_sim *sim, const contact_list *list, uint32_t i,
                                    const contact_batch *contacts, myr_i32w in_file) {
    const myr_kind_tables *tables = &sim->tables;
    myr_f32w room = contacts->gap - (myr_look_upf(tables->overhang, &contacts->a.kinds) +
                                     myr_look_upf(tables->overhang, &contacts->b.kinds));
    myr_i32w a_leads = myr_abs(myr_turn_betweenw(myr_body_angle(contacts->a.word, MYR_BODY_HEADING_SHIFT),
                                                 contacts->angle)) > MYR_QUARTER_TURN;
    uint32_t leaders[MYR_LANES];
    myr_store(leaders, myr_select(a_leads, myr_load(list->a_row + i), myr_load(list->b_row + i)) & in_file);
    myr_f32w speed = myr_to_float(myr_speeds_of(myr_gather(sim->frame.units.motion, leaders)));
    return (speed + myr_maxf(room, room * FALLING_BACK)) * (1.0F / MYR_STRIDE) + ROUND_UP;
}

// `angle` points from `self` to `other`.
MYR_INLINE myr_i32w contact_word(const closeness *near, const body *self, const body *other, myr_i32w angle,
                                 myr_i32w keeps_up) {
    myr_i32w off_bearing = myr_turn_betweenw(self->bearing, angle);
    myr_i32w follows =
        near->same_way & keeps_up & ((other->word & (MYR_BODY_DRIVES | MYR_BODY_STALLED)) == MYR_BODY_DRIVES);
    myr_i32w word = (self->driving & ~follows & blocked_sectors(near->blocked_angle, off_bearing)) |
                    brake_bits(near->strides, angle - (myr_body_angle(self->word, MYR_BODY_HEADING_SHIFT)));
    myr_i32w in_my_way = myr_abs(off_bearing) < MYR_QUARTER_TURN;
    myr_i32w in_its_way = myr_abs(myr_turn_betweenw(other->bearing, angle)) > MYR_HALF_TURN - SAME_WAY;
    myr_i32w one_drives = near->close & (self->driving ^ other->driving);
    return word |
           (one_drives & myr_select(self->driving, in_my_way & MYR_MET_RESTING, in_its_way & MYR_PRESSED));
}

static void note_contacts(const myr_separator *job, const contact_list *list) {
    const myr_kind_tables *tables = &job->sim->tables;
    write_list writes;
    size_t count = 0;
    for (uint32_t i = 0; i < list->count; i += MYR_LANES, count += 2 * (size_t)MYR_LANES) {
        contact_batch contacts = contact_at(tables, list, i);
        closeness near = closeness_of(tables, &contacts);
        myr_i32w in_file = contacts.live & are_in_file(contacts.a.word, contacts.b.word, contacts.angle);
        if (myr_bits(in_file))
            near.strides = myr_selectf(
                in_file, myr_minf(near.strides, strides_in_file(job->sim, list, i, &contacts, in_file)),
                near.strides);
        myr_f32w a_speed = myr_look_upf(tables->speed, &contacts.a.kinds),
                 b_speed = myr_look_upf(tables->speed, &contacts.b.kinds);
        myr_i32w heeded = contacts.live & ~contacts.slipping;
        add_writes(
            &writes, count, job->owned, list->a_row + i, heeded,
            contact_word(&near, &contacts.a, &contacts.b, contacts.angle, b_speed > a_speed * KEEPS_UP));
        add_writes(&writes, count + MYR_LANES, job->owned, list->b_row + i, heeded,
                   contact_word(&near, &contacts.b, &contacts.a, contacts.angle + MYR_HALF_TURN,
                                a_speed > b_speed * KEEPS_UP));
    }
    uint32_t *contacts = job->sim->movement->contacts;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) contacts[writes.rows[i]] |= writes.words[i];
}

// One that stands in a driving friend's way is pushed out of it, and shoved along it only if that has not
// helped. One that slips past a friend is pushed across its own way, so that neither holds the other back.
// `angle` points from `other` to `self`.
MYR_INLINE myr_i32w push_angle(const contact_batch *contacts, const body *self, const body *other,
                               myr_i32w angle) {
    myr_i32w comes_on = (other->word & (MYR_BODY_DRIVES | MYR_BODY_STALLED)) == MYR_BODY_DRIVES;
    myr_i32w gives_way = contacts->slipping | (contacts->friends & comes_on & ~self->driving);
    myr_i32w way =
        myr_select(contacts->slipping & ~self->lets_pass, self->bearing + MYR_HALF_TURN, other->bearing);
    myr_i32w off = myr_turn_betweenw(way, angle);
    return myr_select(gives_way & (myr_abs(off) < SIDESTEP),
                      way + myr_negate_if(off < 0, myr_splat(SIDESTEP)), angle);
}

// Friends share an overlap by weight. Between enemies whoever drives takes all, so nobody shoves an enemy
// aside.
MYR_INLINE myr_i32w push_word(const contact_batch *contacts, const body *self, const body *other,
                              myr_i32w angle, myr_f32w share) {
    myr_i32w lopsided = ~contacts->friends & (self->driving ^ other->driving);
    share = myr_selectf(lopsided, myr_zero_unless(self->driving, myr_splatf(1)), share);
    myr_f32w stiffness =
        myr_selectf(contacts->friends, myr_splatf(FRIEND_STIFFNESS), myr_splatf(ENEMY_STIFFNESS));
    myr_f32w most = myr_selectf(contacts->friends, myr_splatf(FRIEND_PUSH), myr_splatf(ENEMY_PUSH));
    myr_f32w steps = myr_minf(-contacts->gap * stiffness * share, most) * (1.0F / MYR_PUSH_STEP);
    angle = push_angle(contacts, self, other, angle);
    return myr_to_int(myr_cosw(angle) * steps) + myr_shift_left(myr_to_int(myr_sinw(angle) * steps), 16);
}

MYR_INLINE myr_f32w weight_of(const myr_kind_tables *tables, const body *one) {
    myr_f32w mass = myr_look_upf(tables->mass, &one->kinds);
    return myr_selectf(one->driving, mass * DRIVING_WEIGHT, mass);
}

static void note_pushes(const myr_separator *job, const contact_list *list) {
    write_list writes;
    size_t count = 0;
    for (uint32_t i = 0; i < list->count; i += MYR_LANES, count += 2 * (size_t)MYR_LANES) {
        contact_batch contacts = contact_at(&job->sim->tables, list, i);
        myr_f32w a_weight = weight_of(&job->sim->tables, &contacts.a),
                 b_weight = weight_of(&job->sim->tables, &contacts.b);
        myr_f32w per_weight = 1.0F / (a_weight + b_weight);
        add_writes(&writes, count, job->owned, list->a_row + i, contacts.live,
                   push_word(&contacts, &contacts.a, &contacts.b, contacts.angle + MYR_HALF_TURN,
                             b_weight * per_weight));
        add_writes(&writes, count + MYR_LANES, job->owned, list->b_row + i, contacts.live,
                   push_word(&contacts, &contacts.b, &contacts.a, contacts.angle, a_weight * per_weight));
    }
    uint32_t *pushes = job->sim->movement->pushes;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) pushes[writes.rows[i]] += writes.words[i];
}

uint32_t MYR_WIDE(myr_solve_contacts)(void *context, uint32_t count) {
    myr_separator *job = context;
    if (!count) return 0;
    contact_list moving, overlapping;
    measure(job, count, &moving, &overlapping);
    note_contacts(job, &moving);
    note_pushes(job, &overlapping);
    return 0;
}
