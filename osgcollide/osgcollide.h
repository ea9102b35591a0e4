#pragma once

#include <osgcollide/Error.h>
#include <osgcollide/Isector.h>
#include <osgcollide/Mesh.h>
#include <osgcollide/ModelInfo.h>
#include <osgcollide/Overlay.h>
#include <osgcollide/PairQueries.h>
#include <osgcollide/Part.h>
#include <osgcollide/Ray.h>
#include <osgcollide/Scene.h>
#include <osgcollide/Volume.h>
#include <osgcollide/World.h>
