// Writes the models of data/ into the folder that it is given.

#include "data/generator/Vehicles.h"
#include "data/generator/Workshop.h"

#include <osgDB/WriteFile>

#include <iostream>

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: make_models FOLDER\n";
        return 2;
    }
    for (const osg::ref_ptr<osg::Group>& model :
         {models::car(), models::truck(), models::barrier(), models::aircraft(), models::aircraftFittings(),
          models::hangar(), models::ladder(), models::tools(), models::avionicsBay(), models::pumpBay()}) {
        const std::string file = std::string(argv[1]) + '/' + model->getName() + ".osgt";
        if (!osgDB::writeNodeFile(*model, file)) {
            std::cerr << "make_models: cannot write " << file << '\n';
            return 2;
        }
    }
}
