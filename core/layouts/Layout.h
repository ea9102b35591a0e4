#pragma once

#include "core/reference/LayoutKind.h" // former name
