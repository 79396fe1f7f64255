define view ZX_Script as select from marc { key matnr } 工厂物料主数据视图
