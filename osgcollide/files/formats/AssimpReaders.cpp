#include "osgcollide/files/formats/Readers.h"

#include "core/geometry/Polygon.h"
#include "osgcollide/Error.h"
#include "osgcollide/files/formats/Limits.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <osg/Geometry>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osgDB/FileNameUtils>
#include <osgUtil/SmoothingVisitor>

#include <array>
#include <filesystem>
#include <mutex>
#include <set>
#include <span>

namespace osgcollide {
namespace {

/// Opens regular files only, and tells of those that the model names, such as a glTF's buffers.
class ModelFiles : public Assimp::DefaultIOSystem {
public:
    ModelFiles(const std::string& model, const LoadOptions& options) : _options(options), _met{model} {}

    Assimp::IOStream* Open(const char* file, const char* mode) override { // NOLINT(readability-identifier-naming)
        if (_met.insert(file).second) noteFile(_options, file);
        std::error_code error;
        return std::filesystem::is_regular_file(file, error) ? DefaultIOSystem::Open(file, mode) : nullptr;
    }

private:
    const LoadOptions& _options;
    std::set<std::string> _met;
};

/// Keeps the first error, or warning of lost faces, that Assimp only logs. Its log is one for the whole process.
class LoggedError : public Assimp::LogStream {
public:
    LoggedError() {
        if (_ownsLog) Assimp::DefaultLogger::create("", Assimp::Logger::NORMAL, 0);
        Assimp::DefaultLogger::get()->attachStream(this, kSeverities);
    }
    ~LoggedError() override {
        Assimp::DefaultLogger::get()->detachStream(this, kSeverities);
        if (_ownsLog) Assimp::DefaultLogger::kill();
    }
    LoggedError(const LoggedError&) = delete;
    LoggedError& operator=(const LoggedError&) = delete;

    void write(const char* line) override {
        const std::string_view message(line); // "Error, T0: words\n"
        if (text.empty() && (message.starts_with("Error") || message.find("dropped") != std::string_view::npos))
            text = message.substr(0, message.find('\n')).substr(message.find(' ', message.find(':')) + 1);
    }

    std::string text;

private:
    static constexpr unsigned kSeverities = Assimp::Logger::Err | Assimp::Logger::Warn;
    static inline std::mutex mutex;
    std::scoped_lock<std::mutex> _lock{mutex};
    bool _ownsLog = Assimp::DefaultLogger::isNullLogger();
};

osg::ref_ptr<osg::Vec3Array> arrayOf(std::span<const aiVector3D> vectors) {
    osg::ref_ptr<osg::Vec3Array> array = new osg::Vec3Array;
    array->reserve(vectors.size());
    for (const aiVector3D& vector : vectors) array->push_back({vector.x, vector.y, vector.z});
    return array;
}

/// Turns Assimp's scene into OSG's nodes: a transform for each node, and one geometry for each mesh, which its
/// instances share. Faces are triangulated here, in their own planes, so that concave ones keep their shape.
class Converter {
public:
    Converter(const aiScene& scene, std::map<std::string, std::string> trueNames, bool forDrawing)
        : _scene(scene), _trueNames(std::move(trueNames)), _forDrawing(forDrawing), _geometries(scene.mNumMeshes) {}

    osg::ref_ptr<osg::MatrixTransform> convert(const aiNode& node, std::uint64_t depth, bool isInNamed) {
        osg::Matrixd matrix;
        for (int entry = 0; entry < 16; ++entry)
            matrix(entry % 4, entry / 4) = node.mTransformation[entry / 4][entry % 4];
        osg::ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform(matrix);
        transform->setName(nameOf(node, isInNamed));
        isInNamed = isInNamed || (depth > 1 && !transform->getName().empty());
        if (depth > limits::kNodeNesting) return transform; // deep enough to be refused
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
            if (!_geometries.at(mesh)) _geometries[mesh] = convert(*_scene.mMeshes[mesh]);
            transform->addChild(_geometries[mesh]);
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
            transform->addChild(convert(*child, depth + 1, isInNamed));
        return transform;
    }

private:
    /// Assimp numbers a glTF's unnamed nodes. Such a node belongs to the named one above it, or else goes by its mesh.
    std::string nameOf(const aiNode& node, bool isInNamed) const {
        std::string name = node.mName.C_Str();
        if (const auto known = _trueNames.find(name); known != _trueNames.end()) return known->second;
        const bool isNumbered = (name.starts_with("nodes[") || name.starts_with("nodes_")) &&
                                name.find_first_not_of("0123456789]", 6) == std::string::npos;
        if (!isNumbered) return name;
        return isInNamed || node.mNumMeshes == 0 || node.mMeshes[0] >= _scene.mNumMeshes
                   ? ""
                   : _scene.mMeshes[node.mMeshes[0]]->mName.C_Str();
    }

    osg::ref_ptr<osg::Geometry> convert(const aiMesh& mesh) const {
        const osg::ref_ptr<osg::Vec3Array> vertices = arrayOf({mesh.mVertices, mesh.mVertices ? mesh.mNumVertices : 0});
        const osg::ref_ptr<osg::DrawElementsUInt> triangles = new osg::DrawElementsUInt(GL_TRIANGLES);
        std::vector<core::Vec3> outline;
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            outline.clear();
            for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
                if (index >= vertices->size()) throw Error("a face has an index that is out of range");
                outline.emplace_back((*vertices)[index].x(), (*vertices)[index].y(), (*vertices)[index].z());
            }
            if (outline.size() < 3) continue;
            for (const auto& corners : core::triangulate(outline)) {
                for (const std::uint32_t corner : corners) triangles->push_back(face.mIndices[corner]);
            }
        }
        osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
        geometry->setVertexArray(vertices);
        geometry->addPrimitiveSet(triangles);
        if (_forDrawing) dress(*geometry, mesh);
        return geometry;
    }

    void dress(osg::Geometry& geometry, const aiMesh& mesh) const {
        if (mesh.HasNormals()) {
            geometry.setNormalArray(arrayOf({mesh.mNormals, mesh.mNumVertices}), osg::Array::BIND_PER_VERTEX);
        } else {
            osgUtil::SmoothingVisitor::smooth(geometry);
        }
        aiColor4D colour(0.8F, 0.8F, 0.8F, 1);
        if (mesh.mMaterialIndex < _scene.mNumMaterials)
            _scene.mMaterials[mesh.mMaterialIndex]->Get(AI_MATKEY_COLOR_DIFFUSE, colour);
        const osg::ref_ptr<osg::Material> material = new osg::Material;
        material->setDiffuse(osg::Material::FRONT_AND_BACK, {colour.r, colour.g, colour.b, 1});
        material->setAmbient(osg::Material::FRONT_AND_BACK, {colour.r, colour.g, colour.b, 1});
        geometry.getOrCreateStateSet()->setAttribute(material);
        geometry.getOrCreateStateSet()->setMode(GL_NORMALIZE, osg::StateAttribute::ON);
    }

    const aiScene& _scene;
    std::map<std::string, std::string> _trueNames;
    bool _forDrawing;
    std::vector<osg::ref_ptr<osg::Geometry>> _geometries; ///< By mesh, which its instances share.
};

/// One file as Assimp has read it. Only one exists at a time, since it holds Assimp's log.
class AssimpFile {
public:
    enum class LoggedErrors { Warn, Refuse };

    AssimpFile(const ReadRequest& request, LoggedErrors loggedErrors) : _forDrawing(request.options.textures) {
        _importer.SetIOHandler(new ModelFiles(request.file, request.options));
        _importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false); // or it adds nodes of its own naming
        _importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);

        const aiScene* scene = _importer.ReadFile(request.file, 0);
        const std::string& logged = _logged.text;
        if (!scene || !scene->mRootNode || (loggedErrors == LoggedErrors::Refuse && !logged.empty())) {
            throw Error("cannot be read as a '." + osgDB::getLowerCaseFileExtension(request.file) +
                        "' model: " + (scene ? logged : _importer.GetErrorString()) +
                        (logged.find("zero indices") != std::string::npos ? " (a face may have up to 9 corners)" : ""));
        }
        if (!logged.empty()) OSG_WARN << request.file << ": " << logged << std::endl;
    }

    osg::ref_ptr<osg::MatrixTransform> convert(const Preview& preview) const {
        const aiScene& scene = *_importer.GetScene();
        return Converter(scene, preview.trueNames, _forDrawing).convert(*scene.mRootNode, 1, false);
    }

    /// One of the file's global settings, if it has it with this type.
    template <class Value>
    std::optional<Value> setting(const std::string& key) const {
        const aiMetadata* settings = _importer.GetScene()->mMetaData;
        Value value{};
        return settings && settings->Get(key, value) ? std::optional(value) : std::nullopt;
    }

private:
    LoggedError _logged;
    Assimp::Importer _importer;
    bool _forDrawing;
};

} // namespace

ImportedModel readWithAssimp(const ReadRequest& request, const Preview& preview) {
    return {AssimpFile(request, AssimpFile::LoggedErrors::Warn).convert(preview)};
}

ImportedModel readFbx(const ReadRequest& request, const Preview& preview) {
    const AssimpFile file(request, AssimpFile::LoggedErrors::Warn);
    const osg::ref_ptr<osg::MatrixTransform> root = file.convert(preview);
    root->setMatrix({}); // which some releases of Assimp turn and scale
    ImportedModel model{root};

    const std::int32_t axis = file.setting<std::int32_t>("UpAxis").value_or(-1);
    if (axis >= 0 && axis < 3 && file.setting<std::int32_t>("UpAxisSign") == 1)
        model.up = std::array{UpAxis::X, UpAxis::Y, UpAxis::Z}[axis];
    // The type of this setting depends on the release of Assimp.
    const double centimetres =
        file.setting<double>("UnitScaleFactor").value_or(file.setting<float>("UnitScaleFactor").value_or(0));
    if (centimetres > 0) model.metresPerUnit = centimetres / 100;
    return model;
}

ImportedModel readOff(const ReadRequest& request, const Preview& preview) {
    // Assimp's OFF reader goes on after a fault, with faces dropped or changed.
    const osg::ref_ptr<osg::Node> root = AssimpFile(request, AssimpFile::LoggedErrors::Refuse).convert(preview);
    root->setName("");
    return {root};
}

} // namespace osgcollide
