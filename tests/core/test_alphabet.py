import pytest
from django.conf import settings
from django.utils import translation

from matches.wording.alphabet import alphabetical

IN_ORDER = {
    "en": "007 ali Ali Çağla Can Émile Eva İlker Işıl Łukasz Luna Śliwa Sue Zoe Ана Иван Яна",
    "tr": "Ali Cem Çağla Doğan Émile Irmak Işıl ibo İlker Łukasz Oya Ömer Suna Şule Ümit Zeki Ана",
    "pl": "Adam Çağla Cezary Ćma Işıl Luna Łukasz Marek Suzy Śliwa Zofia Źdźbło Żaneta Ана",
    "bg": "ана Борис Иван Йоана Калин Юлия Яна Ali Çağla Can Łukasz Zoe",
}


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_names_follow_the_alphabet_of_the_language(language):
    names = IN_ORDER[language].split()
    with translation.override(language):
        assert sorted(set(names), key=alphabetical) == names


def test_a_first_name_comes_before_longer_ones():
    assert sorted(["Alia", "Ali Z", "Ali"], key=alphabetical) == ["Ali", "Ali Z", "Alia"]
