#pragma once

const char *myr_version(void);
