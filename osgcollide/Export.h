#pragma once

#define OSGCOLLIDE_API __attribute__((visibility("default")))
/// For the private members of an exported class.
#define OSGCOLLIDE_HIDDEN __attribute__((visibility("hidden")))
