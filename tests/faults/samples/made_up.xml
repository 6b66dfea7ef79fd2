<?xml version="1.0" encoding="UTF-8"?>
<helden Version="5.2.0">
<held name="Übungsheld">
<eigenschaften>
<eigenschaft name="Mut" mod="0" value="13"/>
<eigenschaft name="Klugheit" mod="0" value="11"/>
<eigenschaft name="Intuition" mod="0" value="12"/>
<eigenschaft name="Charisma" mod="0" value="10"/>
<eigenschaft name="Fingerfertigkeit" mod="0" value="11"/>
<eigenschaft name="Gewandtheit" mod="0" value="13"/>
<eigenschaft name="Konstitution" mod="1" value="13"/>
<eigenschaft name="Körperkraft" mod="0" value="14"/>
<eigenschaft name="Lebensenergie" mod="10" value="0"/>
<eigenschaft name="Ausdauer" mod="10" value="0"/>
</eigenschaften>
<vt><vorteil name="Eisern"/></vt>
<sf><sonderfertigkeit name="Wuchtschlag"/><sonderfertigkeit name="Linkhand"/></sf>
<talentliste>
<talent name="Schwerter" probe=" (GE/GE/KK)" value="9"/>
<talent name="Bogen" probe=" (GE/FF/KK)" value="6"/>
<talent name="Klettern" be="BEx2" probe=" (MU/GE/KK)" value="4"/>
</talentliste>
<kampf><kampfwerte name="Schwerter"><attacke value="13"/><parade value="12"/></kampfwerte></kampf>
<gegenstände>
<gegenstand name="Schwert" anzahl="1" slot="0"/>
<gegenstand name="Kurzbogen" anzahl="1" slot="0"/>
</gegenstände>
<ausrüstungen>
<heldenausruestung name="nkwaffe1" set="0" slot="0" talent="Schwerter" waffenname="Schwert"/>
<heldenausruestung name="fkwaffe1" set="0" slot="0" talent="Bogen" waffenname="Kurzbogen"/>
</ausrüstungen>
</held>
</helden>
