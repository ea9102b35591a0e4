#include "osgcollide/programs/tool/CommandLine.h"

int main(int argc, char** argv) {
    return osgcollide::tool::runTool(argc, argv, nullptr);
}
