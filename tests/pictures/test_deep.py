"""The deep path, on tiny random models in local folders."""

import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from storyline.errors import StorylineError
from storyline.features.pictures import deep
from tests.pictures.pictures import class_folders, count, outings


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    torch, library = pytest.importorskip("torch"), pytest.importorskip("transformers")
    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("models")
    small = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    small["intermediate_size"] = 16
    labels = {0: "seashore, coast", 1: "crane", 2: "Crane"}
    config = library.ViTConfig(image_size=32, patch_size=8, id2label=labels, **small)
    for name, kind in (("classifier", "ViTForImageClassification"), ("embedder", "ViTModel")):
        getattr(library, kind)(config).save_pretrained(folder / name)
        library.ViTImageProcessorPil(size={"height": 32, "width": 32}).save_pretrained(
            folder / name
        )
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "cake", "the", "kiss"]
    library.BertModel(library.BertConfig(vocab_size=8, **small)).save_pretrained(folder / "text")
    vocabulary = {word: index for index, word in enumerate(words)}
    library.BertTokenizer(vocab=vocabulary).save_pretrained(folder / "text")
    return {child.name: str(child) for child in folder.iterdir()}


def test_embeddings_and_class_scores_become_descriptors(database, tmp_path, see, models, described):
    database.load(outings(tmp_path, users=[0, 1]), topic="day")
    vectors = see(image_model=models["embedder"], scene_model=models["classifier"])
    assert vectors["vector"].list.len().max() <= 16
    assert count(database, "features WHERE descriptor = 'deep' AND len(vector) = 16") == 16
    assert count(database, "codewords WHERE descriptor = 'deep'") > 1
    scenes = database.sql("SELECT lower(label) FROM codewords WHERE descriptor = 'scene'")
    assert sorted(label.split()[0] for (label,) in scenes.rows()) == ["crane", "seashore"]
    see(image_model="", scene_model="")
    assert count(database, "codewords WHERE descriptor IN ('deep', 'scene')") == 0
    see(image_model=models["embedder"])
    assert len(described) == 16


def test_scenes_trained_on_embeddings(database, tmp_path, see, models):
    database.load(outings(tmp_path, users=[0]), topic="day")
    folder = class_folders(tmp_path / "classes", ["beach", "fireworks"])
    database.train_scenes(folder, image_model=models["classifier"])
    see()
    top = "photo_codewords WHERE descriptor = 'scene' AND rank = 1 AND photo_id[:4] = label[:4]"
    assert count(database, top) == 4


def test_an_untrained_pooler_is_not_used(models):
    pictures = list(np.random.default_rng(0).integers(0, 255, (2, 256, 256, 3), np.uint8))
    first = deep.embed_images(pictures, models["classifier"])
    deep._load.cache_clear()
    np.testing.assert_allclose(deep.embed_images(pictures, models["classifier"]), first, atol=1e-6)


def test_a_sentence_does_not_depend_on_its_batch(models):
    together = deep.embed_sentences(["the kiss " * 500, "cake", "", "cake"], models["text"])
    alone = deep.embed_sentences(["cake"], models["text"])
    np.testing.assert_allclose(together[[1, 3]], [alone[0]] * 2, atol=1e-5)
    np.testing.assert_allclose(np.linalg.norm(together, axis=1), 1, atol=1e-5)
    assert together[0] @ together[1] < 0.999
    assert deep.embed_sentences([], models["text"]).shape == (0, 16)


def test_unfit_models_are_refused(models, tmp_path):
    with pytest.raises(StorylineError, match="no trained classes"):
        deep.class_names(models["embedder"])
    for folder in (str(tmp_path), models["text"]):
        with pytest.raises(StorylineError, match="Cannot load the model"):
            deep.embed_images([], folder)
    with pytest.raises(StorylineError, match="Cannot load the model"):
        deep.embed_sentences(["cake"], models["embedder"])


@pytest.mark.skipif(not find_spec("torch"), reason="without torch there is nothing to import")
def test_describing_pictures_leaves_torch_alone():
    code = "import sys, storyline.features.pictures.caching, storyline.features.pictures.scenes"
    code += "; sys.exit('torch' in sys.modules or 'transformers' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
