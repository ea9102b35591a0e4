#pragma once

#include <osgcollide/Breakdown.h>
#include <osgcollide/Error.h>
#include <osgcollide/Isector.h>
#include <osgcollide/Mesh.h>
#include <osgcollide/ModelInfo.h>
#include <osgcollide/Overlay.h>
#include <osgcollide/PairQueries.h>
#include <osgcollide/Part.h>
#include <osgcollide/Product.h>
#include <osgcollide/Ray.h>
#include <osgcollide/Removal.h>
#include <osgcollide/Scene.h>
#include <osgcollide/Viewing.h>
#include <osgcollide/Volume.h>
#include <osgcollide/World.h>
