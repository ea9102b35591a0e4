#pragma once

#define OSGCOLLIDE_API __attribute__((visibility("default")))
