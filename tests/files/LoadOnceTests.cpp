#include "tests/support/Support.h"

#include <osg/ProxyNode>
#include <osgDB/FileNameUtils>
#include <osgDB/Registry>

namespace test {
namespace {

/// The triangles of a cube, which count what is asked of them.
struct CountedTriangles : osg::DrawElementsUInt {
    CountedTriangles() : osg::DrawElementsUInt(GL_TRIANGLES) {
        for (const std::uint32_t index : cube().indices) push_back(index);
    }

    using osg::DrawElementsUInt::accept;
    using osg::DrawElementsUInt::getDrawElements;
    void accept(osg::PrimitiveIndexFunctor& functor) const override {
        ++extractions;
        osg::DrawElementsUInt::accept(functor);
    }
    /// The check of a model's size asks this once of each primitive set.
    osg::DrawElements* getDrawElements() override {
        ++measurements;
        return this;
    }

    mutable int extractions = 0;
    int measurements = 0;
};

/// While it lives, reading "counted.osgt" gives a lid of counted triangles beside a plain base.
class CountedModel {
public:
    explicit CountedModel(const Scratch& scratch) {
        scratch.write("counted.osgt", "");
        _reader->next = _previous ? _previous.get() : new osgDB::ReadFileCallback;
        osgDB::Registry::instance()->setReadFileCallback(_reader);
    }
    ~CountedModel() { osgDB::Registry::instance()->setReadFileCallback(_previous); }
    CountedModel(const CountedModel&) = delete;
    CountedModel& operator=(const CountedModel&) = delete;

    int reads() const { return _reader->reads; }
    const CountedTriangles& triangles() const { return *_reader->triangles; }

private:
    struct Reader : osgDB::ReadFileCallback {
        osgDB::ReaderWriter::ReadResult readNode(const std::string& file, const osgDB::Options* options) override {
            if (!file.ends_with("counted.osgt")) return next->readNode(file, options);
            ++reads;
            const osg::ref_ptr<osg::Geometry> lid = cube().geometry("lid");
            lid->setPrimitiveSet(0, triangles);
            const osg::ref_ptr<osg::Group> model = group({lid, cube().geometry("base")});
            triangles->measurements = 0; // OSG has asked too, in setting the geometry up
            return model.get();
        }

        osg::ref_ptr<osgDB::ReadFileCallback> next;
        osg::ref_ptr<CountedTriangles> triangles = new CountedTriangles;
        int reads = 0;
    };

    osg::ref_ptr<osgDB::ReadFileCallback> _previous = osgDB::Registry::instance()->getReadFileCallback();
    osg::ref_ptr<Reader> _reader = new Reader;
};

const std::string kLidAttributes = "<product model='counted.osgt'><part name='lid' label='Lid'/></product>";
const std::string kThreeLids = "<scene><object model='a.xml'/><object model='a.xml' exclude='base'/>"
                               "<object model='a.xml' position='5 0 0'/></scene>";

} // namespace

TEST_SUITE("files") {

    TEST_CASE("a product's model is read and measured once, however many objects share it") {
        const Scratch scratch;
        scratch.write("a.xml", kLidAttributes);
        scratch.write("three.xml", kThreeLids);
        scratch.write("plain.xml", "<scene><object model='counted.osgt'/><object model='counted.osgt'/></scene>");
        for (const auto& [file, parts] :
             {std::pair("counted.osgt", 2U), {"a.xml", 2U}, {"three.xml", 5U}, {"plain.xml", 4U}}) {
            const std::string name = file;
            CAPTURE(name);
            const CountedModel model(scratch);
            CHECK(Product::load(scratch.path(name))->world().objects().size() == parts);
            CHECK(model.reads() == 1);
            CHECK(model.triangles().measurements == 1);
            CHECK(model.triangles().extractions == 2); // one finds the parts, and one builds the hierarchy
        }
    }

    TEST_CASE("a nested file is measured once, whether its reader loads it or leaves it to the pager") {
        const Scratch scratch;
        for (const auto mode : {osg::ProxyNode::LOAD_IMMEDIATELY, osg::ProxyNode::DEFER_LOADING_TO_DATABASE_PAGER}) {
            const CountedModel model(scratch);
            const osg::ref_ptr<osg::ProxyNode> proxy = new osg::ProxyNode;
            proxy->setLoadingExternalReferenceMode(mode);
            proxy->setFileName(0, "counted.osgt");
            scratch.write("middle.osgt", *proxy);
            proxy->setFileName(1, "middle.osgt");
            const osg::ref_ptr<osg::Node> outer = loadModel(scratch.write("outer.osgt", *proxy));
            CHECK(model.reads() == 1);
            CHECK(model.triangles().measurements == 1);
            CHECK(inspect(*outer).triangles == 48);
        }
    }

    TEST_CASE("an attribute file is not read again once its model has been opened") {
        const Scratch scratch;
        const CountedModel model(scratch);
        scratch.write("three.xml", kThreeLids);
        // Checkpoints store these lists, so they are those of release 1.0, repeats included.
        for (const std::vector<std::string>& expected :
             {std::vector<std::string>{"a.xml", "a.xml", "counted.osgt"}, {"three.xml", "a.xml", "counted.osgt"}}) {
            const std::string attributes = scratch.write("a.xml", kLidAttributes);
            std::vector<std::string> told;
            const auto onFile = [&](const std::string& file) {
                told.push_back(osgDB::getSimpleFileName(file));
                if (told.back() == "counted.osgt") std::filesystem::remove(attributes);
            };
            const osg::ref_ptr<Product> product = Product::load(scratch.path(expected.front()), {.onFile = onFile});
            CHECK(told == expected);
            CHECK(product->breakdown()[product->breakdown().find("a/lid")].given.label == "Lid");
        }
    }
}

} // namespace test
