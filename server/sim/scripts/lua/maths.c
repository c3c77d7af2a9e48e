#include "server/sim/scripts/lua/maths.h"

#include <math.h>
#include <string.h>

enum { TERMS = 24, STEPS_PER_SERIES = 10 };

// The sum of x^n / n! over n = first, first + stride and so on. With a stride of 2 the signs alternate.
static double taylor_series(double x, int first, int stride) {
    double sum = 1;
    for (int n = first + TERMS * stride; n > first; n -= stride)
        sum = 1 + sum * (stride == 1 ? x / n : -x * x / (n * (n - 1)));
    return first ? sum * x : sum;
}

// x + x^3 / 3 + x^5 / 5 and so on, or with alternating signs.
static double odd_series(double x, double sign) {
    double sum = 0;
    for (int n = 2 * TERMS + 1; n > 0; n -= 2) sum = 1.0 / n + sign * x * x * sum;
    return sum * x;
}

static double sine_of_quarters(double x, int more_quarters) {
    if (!isfinite(x)) return NAN;
    x = fmod(x, 2 * M_PI);
    double quarters = floor(x / M_PI_2 + 0.5);
    unsigned quadrant = (unsigned)((int)quarters + more_quarters) & 3;
    double value = taylor_series(x - quarters * M_PI_2, !(quadrant & 1), 2);
    return quadrant & 2 ? -value : value;
}

static double arc_tangent(double y, double x) {
    if (y == 0 && x == 0) return 0;
    bool is_steep = fabs(y) > fabs(x);
    double slope = is_steep ? fabs(x / y) : fabs(y / x);
    double angle = 2 * odd_series(slope / (1 + sqrt(1 + slope * slope)), -1);
    if (is_steep) angle = M_PI_2 - angle;
    return copysign(x < 0 ? M_PI - angle : angle, y);
}

static double exponential(double x) {
    if (!(fabs(x) < 1000)) return x > 0 ? INFINITY : x < 0 ? 0 : NAN;
    double twos = floor(x / M_LN2 + 0.5);
    return ldexp(taylor_series(x - twos * M_LN2, 0, 1), (int)twos);
}

static double logarithm(double x) {
    if (!(x > 0) || isinf(x)) return x == 0 ? -INFINITY : x > 0 ? x : NAN;
    int twos = 0;
    double rest = 2 * frexp(x, &twos);
    return (twos - 1) * M_LN2 + 2 * odd_series((rest - 1) / (rest + 1), 1);
}

static double power(double base, double exponent) {
    if (exponent == 0.5) return sqrt(base);
    if (exponent != floor(exponent) || fabs(exponent) > INT32_MAX)
        return exponential(exponent * logarithm(base));
    double product = 1;
    for (uint32_t bits = (uint32_t)fabs(exponent); bits; bits >>= 1) {
        if (bits & 1) product *= base;
        base *= base;
    }
    return exponent < 0 ? 1 / product : product;
}

static int give(lua_State *lua, double result) {
    myr_charge(lua, STEPS_PER_SERIES);
    lua_pushnumber(lua, result);
    return 1;
}

static int math_sin(lua_State *lua) {
    return give(lua, sine_of_quarters(luaL_checknumber(lua, 1), 0));
}

static int math_cos(lua_State *lua) {
    return give(lua, sine_of_quarters(luaL_checknumber(lua, 1), 1));
}

static int math_tan(lua_State *lua) {
    double x = luaL_checknumber(lua, 1);
    return give(lua, sine_of_quarters(x, 0) / sine_of_quarters(x, 1));
}

static int math_asin(lua_State *lua) {
    double x = luaL_checknumber(lua, 1);
    return give(lua, arc_tangent(x, sqrt((1 - x) * (1 + x))));
}

static int math_acos(lua_State *lua) {
    double x = luaL_checknumber(lua, 1);
    return give(lua, arc_tangent(sqrt((1 - x) * (1 + x)), x));
}

static int math_atan(lua_State *lua) {
    return give(lua, arc_tangent(luaL_checknumber(lua, 1), luaL_optnumber(lua, 2, 1)));
}

static int math_exp(lua_State *lua) {
    return give(lua, exponential(luaL_checknumber(lua, 1)));
}

// The logarithm of a whole power of the base is whole, so that rounding it down counts digits.
static int math_log(lua_State *lua) {
    double x = luaL_checknumber(lua, 1);
    if (lua_isnoneornil(lua, 2)) return give(lua, logarithm(x));
    double base = luaL_checknumber(lua, 2), result = logarithm(x) / logarithm(base),
           whole = floor(result + 0.5);
    return give(lua, power(base, whole) == x ? whole : result);
}

const luaL_Reg myr_portable_maths[] = {{"sin", math_sin},   {"cos", math_cos},   {"tan", math_tan},
                                       {"asin", math_asin}, {"acos", math_acos}, {"atan", math_atan},
                                       {"exp", math_exp},   {"log", math_log},   {0}};

// ---- The operator

// ^ groups to the right. So `""^ b` comes first, and wraps b; then `a ^` meets the wrapper's metamethod.
static int apply_power(lua_State *lua) {
    const double *exponent = lua_touserdata(lua, 2);
    int operand = exponent ? 1 : 2;
    if (!lua_isnumber(lua, operand))
        myr_raise(lua, "attempt to perform arithmetic on a %s value", luaL_typename(lua, operand));
    if (exponent) return give(lua, power(lua_tonumber(lua, 1), *exponent));
    *(double *)lua_newuserdatauv(lua, sizeof(double), 0) = lua_tonumber(lua, 2);
    lua_getmetatable(lua, 1);
    lua_setmetatable(lua, -2);
    return 1;
}

void myr_powers_open(lua_State *lua) {
    lua_pushstring(lua, "");
    lua_getmetatable(lua, -1);
    lua_pushcfunction(lua, apply_power);
    lua_setfield(lua, -2, "__pow");
    lua_pop(lua, 2);
}

// NULL unless a long bracket, such as [==[, opens here.
static const char *skip_long_bracket(const char *at) {
    if (*at != '[') return NULL;
    size_t level = strspn(at + 1, "=");
    if (at[level + 1] != '[') return NULL;
    for (at += level + 2; *at; at++)
        if (*at == ']' && strspn(at + 1, "=") == level && at[level + 1] == ']') return at + level + 2;
    return at;
}

// A whole comment or text, or else one character.
static const char *skip_token(const char *at) {
    bool is_comment = at[0] == '-' && at[1] == '-';
    const char *end = skip_long_bracket(is_comment ? at + 2 : at);
    if (end) return end;
    if (is_comment) return at + strcspn(at, "\r\n");
    if (*at != '"' && *at != '\'') return at + 1;
    for (end = at + 1; *end && *end != *at; end++) end += *end == '\\' && end[1];
    return *end ? end + 1 : end;
}

void myr_powers_rewrite(const char *script, myr_writer *rewritten) {
    for (const char *end = NULL; *script; script = end) {
        end = skip_token(script);
        myr_write_bytes(rewritten, script, (size_t)(end - script));
        if (*script == '^') myr_write_plain(rewritten, "\"\"^");
    }
}
